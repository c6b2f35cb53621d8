/**
 * Each decoder is behind a dynamic import, so that a page downloads it only for a file that needs it.
 * Its WebAssembly is read from its npm package. The bundler of `@basalt/dev` serves that file only if
 * it is named by a literal: `import.meta.resolve` of `npm:<package>@<version>/<file>`.
 *
 * @module
 */
import { messageOf } from "@basalt/core/support";

/** Says which decoder failed to download or to start, since the file itself is not at fault. */
export async function loadDecoder<T>(name: string, start: () => Promise<T>): Promise<T> {
  try {
    return await start();
  } catch (cause) {
    throw new Error(`the ${name} decoder could not be loaded: ${messageOf(cause)}`, { cause });
  }
}

/** Shares one compiled module among all loads. A failure is not kept, so the next load tries again. */
export function compileOnce(download: () => Promise<Response>): () => Promise<WebAssembly.Module> {
  let compiled: Promise<WebAssembly.Module> | undefined;

  async function compile(): Promise<WebAssembly.Module> {
    const response = await download();
    const bytes = await response.arrayBuffer();
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    // Not compileStreaming, which fails on a host that gives the wrong media type.
    return WebAssembly.compile(bytes);
  }

  return () =>
    compiled ??= compile().catch((error) => {
      compiled = undefined;
      throw error;
    });
}

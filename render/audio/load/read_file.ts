/**
 * Reads a sound's file. The errors here give only a cause.
 *
 * @module
 */
import { messageOf, show } from "@basalt/core/support";

/** Paths mean what they do in `loadAssets`: `#` is part of a name, and so is `?` on a disk. */
export function resolve(path: string | URL, base: string | URL | undefined): URL {
  if (URL.canParse(path)) return new URL(path);
  const from = base ?? globalThis.location?.href;
  const special = /^file:/i.test(String(from)) ? /[#?]/g : /#/g;
  const escaped = String(path).replace(special, encodeURIComponent);
  if (URL.canParse(escaped, from)) return new URL(escaped, from);
  throw new Error(
    `a path needs a base that is a URL, but base is ${show(base)}. Pass { base: import.meta.url }`,
  );
}

/** Whether a path is relative, with neither a `base` nor a page to start from. */
export function lacksBase(path: string | URL, base: string | URL | undefined): boolean {
  return !URL.canParse(path) && (base ?? globalThis.location) === undefined;
}

/** Whether a program without a decoder can read a file with no request and no new permission. */
export function isFreeToRead(url: URL): boolean {
  if (url.protocol !== "file:") return url.protocol === "data:" || url.protocol === "blob:";
  return globalThis.Deno?.permissions.querySync({ name: "read", path: url }).state === "granted";
}

export async function download(url: URL, signal: AbortSignal): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url, { signal });
    if (response.ok) return await response.arrayBuffer();
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  } catch (cause) {
    // A failed fetch keeps what went wrong in its own cause.
    const reason = messageOf((cause as Error)?.cause ?? cause);
    throw new Error(`the file could not be read: ${reason}`, { cause });
  }
}

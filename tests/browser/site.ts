/** Bundles code for a browser, and serves it on the loopback address. */
import { assert } from "@std/assert";
import { fileURLToPath } from "node:url";

/** One minified script for a browser, from a module and all that it imports. */
export async function bundle(entry: URL): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", "--platform=browser", fileURLToPath(entry)],
    cwd: new URL("../../", import.meta.url),
  }).output();
  assert(success, `Cannot bundle ${entry}: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

/** A server on a free port. */
export interface Site extends AsyncDisposable {
  readonly url: string;
}

export function serve(handler: Deno.ServeHandler): Site {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

/** Serves one page, which runs a script. */
export function serveScript(script: string): Site {
  const page = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
    <script type="module" src="main.js"></script>`;
  return serve(({ url }) => {
    const [body, type] = url.endsWith("/main.js") ? [script, "javascript"] : [page, "html"];
    return new Response(body, { headers: { "content-type": `text/${type}; charset=utf-8` } });
  });
}

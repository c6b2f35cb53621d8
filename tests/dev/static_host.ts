/** Serves a built site as a static host does, under a sub-path. */
import { existsSync } from "node:fs";
import { serve, type Site } from "../browser/site.ts";
import type { Folder } from "./harness.ts";

const SUB_PATH = "games/mine/";
const TYPES: Record<string, string> = { js: "text/javascript", css: "text/css", html: "text/html" };

/** Answers for a file in place of the host, or gives `undefined` to leave that to it. */
export type Interceptor = (name: string, response: Response) => Response | undefined;

export function hostBuild(folder: Folder, out = "dist", intercept?: Interceptor): Site {
  const site = serve(({ url }) => {
    const { pathname } = new URL(url);
    if (pathname === "/favicon.ico") return new Response(null, { status: 204 });
    const name = pathname.slice(`/${SUB_PATH}`.length) || "index.html";
    const path = folder.path(`${out}/${name}`);
    if (!pathname.startsWith(`/${SUB_PATH}`) || !existsSync(path)) {
      return new Response("Not found", { status: 404 });
    }
    const headers = {
      "content-type": TYPES[name.split(".").pop()!] ?? "application/octet-stream",
      "cache-control": "max-age=600",
    };
    const response = new Response(Deno.readFileSync(path), { headers });
    return intercept?.(name, response) ?? response;
  });
  return { ...site, url: site.url + SUB_PATH };
}

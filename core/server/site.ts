/** Serves the files of a built site. */
import { statSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import type { Readable } from "node:stream";
import sirv from "sirv";
import { attempt } from "../errors/checks.ts";

export type Site = (request: IncomingMessage, response: ServerResponse) => void;

/** The build names these files by a hash of their content. */
const HASHED_FILE = /\/game(\.[^/]*)?-[0-9a-f]{8}\.\w+$/;

/** Lists the folder once. Requests are looked up in that list, so none can reach another file. */
export function openSite(folder: string): Site {
  const serve = attempt(`serve the site in ${folder}`, () => {
    if (!statSync(join(folder, "index.html"), { throwIfNoEntry: false })) {
      throw new Error("it has no index.html. Build the site first");
    }
    return sirv(folder, { etag: true, setHeaders });
  });
  return (request, response) => {
    if (!isSimpleRange(request.headers.range)) delete request.headers.range;
    // sirv neither handles a file's errors, nor closes the file when the client goes away.
    response.on("pipe", (file: Readable) => {
      file.on("error", () => response.destroy());
      response.on("close", () => file.destroy());
    });
    serve(request, response);
  };
}

function setHeaders(response: ServerResponse, path: string): void {
  const caching = HASHED_FILE.test(path) ? "public, max-age=31536000, immutable" : "no-cache";
  response.setHeader("Cache-Control", caching);
  response.setHeader("X-Content-Type-Options", "nosniff");
  // `pageServer`, in @basalt/ui, looks for it.
  response.setHeader("Basalt-Server", "1");
}

/** sirv misreads the other forms. A server may answer any range with the whole file. */
function isSimpleRange(range = ""): boolean {
  const [, first, last] = /^bytes=(\d{1,15})-(\d{0,15})$/.exec(range) ?? [];
  return first !== undefined && (last === "" || Number(first) <= Number(last));
}

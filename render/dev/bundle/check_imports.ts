/** Refuses imports that the bundler accepts, but that would fail on the page with no useful error. */
import { fileURLToPath } from "node:url";
import { isStylesheet } from "../site/page.ts";
import { tryStat } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { shortenUrls } from "./deno.ts";
import type { Graph, Import } from "./graph.ts";

/** Call it once the game has been bundled, so that the bundler's own errors come first. */
export function checkImports({ libraryImports, failedImports }: Graph, folder: string): void {
  function refuse({ from, line, written }: Import, why: string): never {
    const location = `${shortenUrls(from, folder)}:${line}`;
    throw new UserError(`Cannot bundle the game: ${location} imports ${written}, ${why}`);
  }
  for (const use of libraryImports) {
    if (!use.target.startsWith("node:") || use.isDynamic) continue;
    refuse(use, "which no browser has. Move that to a module which the page does not import");
  }
  for (const use of failedImports) {
    const path = fileURLToPath(use.target);
    // The bundler guesses a name, and that module would go unwatched, with its own copy of each package.
    if (!tryStat(path)?.isFile()) {
      refuse(use, "which is not a file. Give the file's whole name, with its own extension");
    }
    if (isStylesheet(path)) refuse(use, "which is a stylesheet. Link it from index.html");
    refuse(use, `which Deno cannot load: ${shortenUrls(use.error, folder).split("\n")[0]}`);
  }
}

/**
 * A module may name a sound by a path from itself, as in `import.meta.resolve("../sounds/hit.wav")`.
 * Like a package file, the sound goes beside the page and the string becomes its URL.
 */
import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { isHidden } from "../site/public_files.ts";
import { tryStat } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { type CopiedFile, type CopiedFiles, readCopiedFile } from "./copied_files.ts";
import { originOf, type Script } from "./scripts.ts";
import { isSoundName } from "./syntax.ts";

/** The paths of the sounds that some scripts name, some of which may be missing. */
export function soundPathsOf(scripts: readonly Script[]): string[] {
  const links = scripts.flatMap(({ links }) => links.filter(({ kind }) => kind === "sound file"));
  return links.map(({ target }) => fileURLToPath(target));
}

export function readSoundFiles(scripts: Iterable<Script>): CopiedFiles {
  const files = new Map<string, CopiedFile>();
  for (const script of scripts) {
    for (const link of script.links) {
      if (link.kind !== "sound file" || files.has(link.target)) continue;
      const path = fileURLToPath(link.target);
      const problem = whyNotPublished(path, link.specifier);
      if (problem) {
        const { source, line } = originOf(script, link);
        throw new UserError(
          `Cannot bundle the game: ${source}:${line} names the sound ${link.specifier}, which ${problem}`,
        );
      }
      files.set(link.target, readCopiedFile(path));
    }
  }
  return files;
}

function whyNotPublished(path: string, written: string): string | undefined {
  if (!tryStat(path)?.isFile()) return "does not exist. Give its path from that module";
  const realName = basename(realpathSync(path));
  const names = [...written.split("/").filter((name) => name !== "." && name !== ".."), realName];
  if (names.some(isHidden)) return "is a dot file, or in a dot folder";
  if (!isSoundName(realName)) return "is a link to another kind of file";
}

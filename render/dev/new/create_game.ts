import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ancestorsOf, exists, realPathOf, tryStat } from "../support/files.ts";
import { messageOf, UserError } from "../support/user_error.ts";
import { CODE_FILES } from "./code_files.ts";
import { projectFiles } from "./project_files.ts";
import { scoreSound } from "./score_sound.ts";

export function createGame(given: string): void {
  const refuse = (cause: string) =>
    new UserError(`Cannot start a game in ${given}: ${cause}. Give another folder`);
  const folder = realPathOf(given);
  if (!tryStat(ancestorsOf(folder).find(exists)!)?.isDirectory()) {
    throw refuse("a file is in the way");
  }
  const files = Object.entries<string | Uint8Array>({
    ...projectFiles(folder),
    ...CODE_FILES,
    "assets/score.wav": scoreSound(),
  });
  // A deno.json would hide a deno.jsonc.
  const taken = [...files.map(([name]) => name), "deno.jsonc"]
    .filter((name) => exists(join(folder, name)));
  const assets = join(folder, "assets");
  if (exists(assets) && !tryStat(assets)?.isDirectory()) taken.push("a file named assets");
  if (taken.length > 0) throw refuse(`it already has ${taken.join(", ")}`);

  const written: string[] = [];
  try {
    mkdirSync(assets, { recursive: true });
    for (const [name, content] of files) {
      writeFileSync(join(folder, name), content, { flag: "wx" });
      written.push(name);
    }
  } catch (error) {
    for (const name of written) rmSync(join(folder, name));
    throw refuse(messageOf(error));
  }
  console.log(`Started ${basename(folder)} in ${folder}. In that folder:

  deno task dev        plays it, and applies your edits to rules.ts as it runs
  deno task test       tests it, with no screen
  deno task headless   has a bot play it; add --explore to hunt for bugs, or --help
  deno task build      writes a static site`);
}

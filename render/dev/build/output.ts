import { mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ancestorsOf, exists, isWithin, readText, realPathOf, tryStat } from "../support/files.ts";
import { messageOf, UserError } from "../support/user_error.ts";

/** Lists the files that a build wrote. The next build may replace or remove only those. */
const MANIFEST = ".basalt-build.json";

/** The bytes of each file, by its path from the top. */
export type Site = ReadonlyMap<string, Uint8Array>;

/** The folder that a build goes into. */
export class Output {
  readonly #folder: string;
  readonly #previousFiles: ReadonlySet<string>;

  constructor(private readonly given: string, game: string) {
    const folder = this.#folder = realPathOf(given);
    if (isWithin(folder, game)) throw this.#refuse("it holds the game itself");
    if (isWithin(join(game, "assets"), folder)) throw this.#refuse("it is among the game's assets");
    if (!tryStat(ancestorsOf(folder).find(exists)!)?.isDirectory()) {
      throw this.#refuse("a file is in the way");
    }
    const children = exists(folder) ? readdirSync(folder) : [];
    if (children.length > 0 && !children.includes(MANIFEST)) {
      throw this.#refuse("it has files that no build wrote");
    }
    this.#previousFiles = new Set(children.length > 0 ? this.#readManifest() : []);
  }

  replaceWith(site: Site): void {
    for (const name of site.keys()) {
      const conflict = this.#conflictAt(name);
      if (conflict) throw this.#refuse(`${name} would replace ${conflict}, which no build wrote`);
    }
    try {
      mkdirSync(this.#folder, { recursive: true });
      // If this is cut short, the next build still recognises every file.
      this.#writeManifest([...this.#previousFiles, ...site.keys()]);
      for (const name of this.#previousFiles) if (!site.has(name)) this.#remove(name);
      for (const [name, bytes] of site) {
        mkdirSync(dirname(join(this.#folder, name)), { recursive: true });
        writeFileSync(join(this.#folder, name), bytes);
      }
      this.#writeManifest([...site.keys()]);
    } catch (error) {
      throw this.#refuse(messageOf(error));
    }
  }

  /** The first thing on a name's path that is neither a plain folder nor a build's file. */
  #conflictAt(name: string): string | undefined {
    const steps = name.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
    return steps.find((step) => {
      const path = join(this.#folder, step);
      if (!exists(path) || this.#previousFiles.has(step)) return false;
      return step === name || realPathOf(path) !== path || !tryStat(path)?.isDirectory();
    });
  }

  /** With the folders that this leaves empty. */
  #remove(name: string): void {
    const path = join(this.#folder, name);
    rmSync(path);
    for (const above of ancestorsOf(dirname(path))) {
      if (above === this.#folder || readdirSync(above).length > 0) return;
      rmdirSync(above);
    }
  }

  /** Those of its names that are still plain files of this folder. */
  #readManifest(): string[] {
    try {
      const { files }: { files: string[] } = JSON.parse(readText(join(this.#folder, MANIFEST)));
      return files.filter((name) => {
        const path = join(this.#folder, name);
        return isWithin(this.#folder, path) && tryStat(path)?.isFile() && realPathOf(path) === path;
      });
    } catch {
      throw this.#refuse(`its ${MANIFEST} is damaged, so what a build wrote there is unknown`);
    }
  }

  #writeManifest(names: readonly string[]): void {
    const files = [...new Set(names)].sort();
    writeFileSync(join(this.#folder, MANIFEST), `${JSON.stringify({ files }, null, 2)}\n`);
  }

  #refuse(cause: string): UserError {
    return new UserError(`Cannot build into ${this.given}: ${cause}. Choose another with --out`);
  }
}

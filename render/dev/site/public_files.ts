/** Which files of a game's folder may be served or shipped. A *name* is a path from that folder. */
import { readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { isWithin, pathFrom, tryStat } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";

const SOURCE = /\.([cm]?ts|[jt]sx)$/i;

/** The real path of a game's folder. */
export function findGame(given: string, action: string): string {
  const refuse = (cause: string) => new UserError(`Cannot ${action} ${given}: ${cause}`);
  const stats = tryStat(given);
  if (!stats) throw refuse("there is no such folder");
  if (!stats.isDirectory()) throw refuse("it is a file. Give the folder that holds index.html");
  if (!tryStat(join(given, "index.html"))?.isFile()) {
    throw refuse('it has no index.html. Give the folder of a game, or start one with "new"');
  }
  return realpathSync(resolve(given));
}

export function isHidden(name: string): boolean {
  return name.split("/").some((part) => part.startsWith("."));
}

/** Why a file must not be served or shipped, or `undefined` if it may. An asset may not link out of assets/. */
export function whyNotPublic(folder: string, name: string, within = ""): string | undefined {
  const path = join(folder, name);
  if (!isWithin(folder, path)) return "is outside the game's folder";
  if (!tryStat(path)?.isFile()) return "does not exist";
  const real = realpathSync(path);
  if (!isWithin(join(folder, within), real)) return `leads out of ${within || "the game's folder"}`;
  const names = [name, pathFrom(folder, real)];
  if (names.some(isHidden)) return "is a dot file, or in a dot folder";
  if (names.some((name) => SOURCE.test(name))) return "is source code";
}

export function isAsset(folder: string, name: string): boolean {
  return name.startsWith("assets/") && !whyNotPublic(folder, name, "assets/");
}

export interface Assets {
  readonly names: string[];
  readonly folders: string[];
  /** A sentence for each file that the author may expect to find on the site, and will not. */
  readonly excluded: string[];
}

export function listAssets(folder: string): Assets {
  const assets: Assets = { names: [], folders: [], excluded: [] };
  function visit(name: string, above: readonly string[]): void {
    const path = join(folder, name);
    if (!tryStat(path)?.isDirectory()) {
      const reason = whyNotPublic(folder, name, "assets/");
      if (reason) assets.excluded.push(`${name} ${reason}`);
      else assets.names.push(name);
      return;
    }
    const real = realpathSync(path);
    if (above.includes(real)) return;
    if (!isWithin(join(folder, "assets"), real)) {
      assets.excluded.push(`${name} leads out of assets/`);
      return;
    }
    assets.folders.push(name);
    for (const child of readdirSync(path).sort()) {
      if (!isHidden(child)) visit(`${name}/${child}`, [...above, real]);
    }
  }
  if (tryStat(join(folder, "assets"))?.isDirectory()) visit("assets", []);
  return assets;
}

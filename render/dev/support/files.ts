import { createHash } from "node:crypto";
import { lstatSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Without a byte order mark. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

/** What is at a path, through any links, or `undefined` if nothing can be reached there. */
export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether anything is at a path, even a link to nowhere. */
export function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

/** A path with no links in it, whose end need not exist yet. */
export function realPathOf(given: string): string {
  const path = resolve(given);
  const nearest = ancestorsOf(path).find(tryStat)!;
  return join(realpathSync(nearest), relative(nearest, path));
}

/** Text that changes whenever the file does. */
export function fingerprintOf(path: string): string {
  const stats = tryStat(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "absent";
}

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

/** The relative path from a folder, with forward slashes on every system. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Whether a path is the folder, or is under it. */
export function isWithin(folder: string, path: string): boolean {
  const relativePath = pathFrom(folder, path);
  return relativePath !== ".." && !relativePath.startsWith("../") && !isAbsolute(relativePath);
}

/** A folder, and each one above it. */
export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

import { stampOf } from "../support/files.ts";

/** Some files by path, each as it was before it was read. */
export type Stamps = ReadonlyMap<string, string>;

export function stampsOf(paths: readonly string[]): Stamps {
  return new Map(paths.map((path) => [path, stampOf(path)]));
}

export function isCurrent(stamps: Stamps): boolean {
  return [...stamps].every(([path, stamp]) => stampOf(path) === stamp);
}

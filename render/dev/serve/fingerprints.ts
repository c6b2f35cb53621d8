import { fingerprintOf } from "../support/files.ts";

/** The fingerprint of each file, by path, taken before the file was read. */
export type Fingerprints = ReadonlyMap<string, string>;

export function fingerprintsOf(paths: readonly string[]): Fingerprints {
  return new Map(paths.map((path) => [path, fingerprintOf(path)]));
}

export function isCurrent(fingerprints: Fingerprints): boolean {
  return [...fingerprints].every(([path, fingerprint]) => fingerprintOf(path) === fingerprint);
}

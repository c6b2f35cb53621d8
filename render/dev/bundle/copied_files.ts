/** Files that scripts name and that are copied beside the page: package files and sounds. */
import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { hashOf } from "../support/files.ts";
import { safeName } from "./scripts.ts";

export interface CopiedFile {
  /** It changes with the content. */
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Copied files, by the target of the links to them. */
export type CopiedFiles = ReadonlyMap<string, CopiedFile>;

export function readCopiedFile(path: string): CopiedFile {
  const bytes = new Uint8Array(readFileSync(path));
  const { name, ext } = parse(path);
  return { name: safeName(`${name}-${hashOf(bytes).slice(0, 8)}${ext}`), bytes };
}

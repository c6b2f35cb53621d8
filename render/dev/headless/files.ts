/** The files that the user names. Any problem with one ends the process, with a line that names it. */
import { messageOf } from "@basalt/core/support";
import { dirname, resolve } from "node:path";
import { BAD_FILE, exit } from "./exit.ts";

/** A kind of file that the command writes. */
export interface FileKind {
  /** What writing one is called in an error. */
  readonly action: string;
  readonly noun: string;
  /** Its first bytes, one for each character. */
  readonly signature: string;
}

export const RECORDING: FileKind = {
  action: "record to",
  noun: "a recording",
  signature: "BASALTRC",
};

export const PNG: FileKind = {
  action: "write a screenshot to",
  noun: "a PNG",
  signature: "\x89PNG\r\n\x1a\n",
};

/** `deno task` moves to the project's root, and leaves the user's own folder in INIT_CWD. */
function userPath(path: string): string {
  const { state } = Deno.permissions.querySync({ name: "env", variable: "INIT_CWD" });
  return resolve(state === "granted" ? Deno.env.get("INIT_CWD") ?? "" : "", path);
}

export function withFile<T>(action: string, path: string | URL, job: (file: string | URL) => T): T {
  const file = typeof path === "string" ? userPath(path) : path;
  try {
    return job(file);
  } catch (error) {
    const isMissing = error instanceof Deno.errors.NotFound;
    const problem = isMissing ? "there is no such file or folder" : messageOf(error);
    exit(BAD_FILE, `Cannot ${action} ${file}: ${problem}`);
  }
}

export function readLimited(file: string | URL, maxBytes: number): Uint8Array {
  const { isFile, size } = Deno.statSync(file);
  if (!isFile) throw new Error("it is not a file");
  if (size > maxBytes) throw new Error(`it has ${size} bytes, and the limit is ${maxBytes}`);
  return Deno.readFileSync(file);
}

/** Refuses, before a game is played, a path that has no folder or that holds some other file. */
export function checkWritable(path: string, { action, noun, signature }: FileKind): void {
  withFile(action, path, (file) => {
    Deno.statSync(dirname(String(file)));
    try {
      if (!Deno.statSync(file).isFile) throw new Error("it is not a file");
      using opened = Deno.openSync(file);
      const start = new Uint8Array(signature.length);
      const length = opened.readSync(start) ?? 0;
      if (!signature.startsWith(String.fromCharCode(...start.subarray(0, length)))) {
        throw new Error(`it exists, and is not ${noun}`);
      }
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  });
}

/** Writes another file and renames it, so that a failed write leaves an earlier file intact. */
export function writeAtomically(path: string, { action }: FileKind, bytes: Uint8Array): void {
  withFile(action, path, (file) => {
    const partial = `${file}.${Deno.pid}.partial`;
    Deno.writeFileSync(partial, bytes);
    Deno.renameSync(partial, file);
  });
}

import { dirname, resolve } from "node:path";

/** `deno task` moves to the project's root, and leaves the user's own folder in INIT_CWD. */
export function userPath(path: string): string {
  return resolve(Deno.env.get("INIT_CWD") ?? "", path);
}

export function readLimited(file: string | URL, maxBytes: number): Uint8Array {
  const { isFile, size } = Deno.statSync(file);
  if (!isFile) throw new Error("it is not a file");
  if (size > maxBytes) throw new Error(`it has ${size} bytes, and the limit is ${maxBytes}`);
  return Deno.readFileSync(file);
}

/** Runs a job on a file, and has its error say what was being done to which. */
export function withFile<T>(action: string, file: string | URL, job: () => T): T {
  try {
    return job();
  } catch (cause) {
    const problem = cause instanceof Deno.errors.NotFound
      ? "there is no such file or folder"
      : (cause as Error).message;
    throw new Error(`Cannot ${action} ${file}: ${problem}`, { cause });
  }
}

/** A kind of file that the examples write. */
export interface FileKind {
  /** What writing one is called in an error, such as "record to". */
  readonly action: string;
  readonly noun: string;
  /** Its first bytes, one for each character. */
  readonly signature: string;
}

/** Refuses, before a game is played, a path that has no folder or that holds some other file. */
export function checkWritable(path: string, { action, noun, signature }: FileKind): void {
  const file = userPath(path);
  withFile(action, file, () => {
    Deno.statSync(dirname(file));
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

/** By way of another file, so that a failed write leaves an earlier one whole. */
export function writeWhole(path: string, { action }: FileKind, bytes: Uint8Array): void {
  const file = userPath(path);
  const partial = `${file}.${Deno.pid}.partial`;
  withFile(action, file, () => {
    Deno.writeFileSync(partial, bytes);
    Deno.renameSync(partial, file);
  });
}

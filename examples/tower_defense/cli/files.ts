import { resolve } from "node:path";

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

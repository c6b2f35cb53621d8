/**
 * A **source** says where a file is: a URL, a path from a base, or its bytes. The errors here give
 * only a cause, and each caller says what could not be loaded.
 *
 * @module
 */
import { checkPositive, messageOf, show } from "@basalt/core/support";
import { MemoryBudget } from "./memory_budget.ts";

/** A file: its URL, its path from `base`, or its bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

/** The options that every load has. */
export interface SourceOptions {
  /** What paths start from, typically `import.meta.url`. In a browser it is the page by default. */
  readonly base?: string | URL;
  /** Ends the load, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** The most memory that one file may take, with all that it names and expands to. By default 1 GiB. */
  readonly maxBytes?: number;
}

/** What the reading of one file, and of those that it names, shares. */
export interface ReadOptions extends Omit<SourceOptions, "maxBytes"> {
  readonly budget: MemoryBudget;
}

export function checkMaxBytes(action: string, { maxBytes }: SourceOptions): void {
  if (maxBytes !== undefined && maxBytes !== Infinity) checkPositive(action, "maxBytes", maxBytes);
}

export function readOptionsOf({ base, signal, maxBytes }: SourceOptions): ReadOptions {
  return { base, signal, budget: new MemoryBudget(maxBytes) };
}

export function isSource(value: unknown): value is Source {
  return typeof value === "string" || value instanceof URL || value instanceof Uint8Array ||
    value instanceof ArrayBuffer;
}

/** How a message names a source, if it has a name. */
export function labelOf(source: unknown): string | undefined {
  if (typeof source !== "string" && !(source instanceof URL)) return undefined;
  return /^(data|blob):/.test(String(source)) ? undefined : String(source);
}

export function resolve(path: string | URL, base: string | URL | undefined): URL {
  const from = base ?? globalThis.location?.href;
  if (URL.canParse(path)) return new URL(path);
  const escaped = escapePath(String(path), from);
  if (URL.canParse(escaped, from)) return new URL(escaped, from);
  throw new Error(
    `a path needs a base that is a URL, but base is ${show(base)}. Pass { base: import.meta.url }`,
  );
}

/** The name of a source's file without its folder, still escaped, if it has one. */
export function fileNameOf(source: unknown, base: string | URL | undefined): string | undefined {
  const label = labelOf(source);
  if (label === undefined) return undefined;
  const url = URL.canParse(label) ? label : escapePath(label, base);
  return url.split(/[?#]/)[0].split(/[\\/]/).at(-1);
}

/** In a path a `#` is part of a name. So is a `?` on a disk, where there are no queries. */
function escapePath(path: string, base: string | URL | undefined): string {
  return path.replace(/^file:/i.test(String(base)) ? /[#?]/g : /#/g, encodeURIComponent);
}

export async function readSource(source: Source, options: ReadOptions): Promise<Uint8Array> {
  if (!isSource(source)) {
    throw new Error(`a source must be a URL, a path or bytes, but is ${show(source)}`);
  }
  if (source instanceof Uint8Array || source instanceof ArrayBuffer) {
    options.budget.reserve(source.byteLength, "its bytes");
    return source instanceof Uint8Array ? source : new Uint8Array(source);
  }
  const url = resolve(source, options.base);
  try {
    return await download(url, options);
  } catch (cause) {
    // A failed fetch keeps what went wrong in its own cause.
    const reason = messageOf((cause as Error)?.cause ?? cause);
    throw new Error(`${labelOf(url) ?? "its URL"} could not be read: ${reason}`, { cause });
  }
}

async function download(url: URL, { signal, budget }: ReadOptions): Promise<Uint8Array> {
  const response = await fetch(url, { signal });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  // Counted as it arrives, since a stated length may be absent, or that of the compressed body.
  const parts: Uint8Array<ArrayBuffer>[] = [];
  await response.body?.pipeTo(
    new WritableStream({
      write(part) {
        budget.reserve(part.length, "its bytes");
        parts.push(part);
      },
    }),
  );
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** Runs a load whose errors give only a cause, and puts the failed action before it. */
export async function attemptLoad<T>(
  action: string,
  signal: AbortSignal | undefined,
  load: () => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  try {
    return await load();
  } catch (cause) {
    throw new Error(`Cannot ${action}: ${messageOf(cause)}`, { cause });
  } finally {
    signal?.throwIfAborted();
  }
}

import { originalPositionFor, sourceContentFor, TraceMap } from "@jridgewell/trace-mapping";

/** An old version keeps running for as long as the newer ones fail, and can still throw. */
const VERSIONS_KEPT = 30;

/** A location in one of the game's own files. */
export interface SourceLocation {
  readonly file: string;
  /** Lines and columns count from 1. */
  readonly line: number;
  readonly column: number;
  /** The text of the line. */
  readonly text: string;
}

/** The source maps of the last few versions of a game's own scripts. */
export class SourceMaps {
  /** Oldest first. Each has a map's text for each script's file name. */
  readonly #versions = new Map<string, ReadonlyMap<string, string>>();

  add(version: string, maps: ReadonlyMap<string, string>): void {
    this.#versions.delete(version);
    this.#versions.set(version, maps);
    const [oldest] = this.#versions.keys();
    if (this.#versions.size > VERSIONS_KEPT) this.#versions.delete(oldest);
  }

  /** Where a place in a script came from. */
  trace(script: string, version: string, line: number, column: number): SourceLocation | undefined {
    const json = this.#versions.get(version)?.get(script);
    if (json === undefined || line < 1 || column < 1) return undefined;
    const map = new TraceMap(json);
    const found = originalPositionFor(map, { line, column: column - 1 });
    if (found.source === null) return undefined;
    const text = linesOf(sourceContentFor(map, found.source) ?? "")[found.line - 1] ?? "";
    return { file: found.source, line: found.line, column: found.column + 1, text };
  }

  /** Each match of a global pattern in the latest version's files, outside comment lines. */
  search(pattern: RegExp): SourceLocation[] {
    const sources = new Map<string, string>();
    for (const json of [...this.#versions.values()].at(-1)?.values() ?? []) {
      const map = new TraceMap(json);
      for (const file of map.sources) sources.set(file!, sourceContentFor(map, file!) ?? "");
    }
    return [...sources].flatMap(([file, source]) =>
      [...source.matchAll(pattern)].map(({ index }) => {
        const before = linesOf(source.slice(0, index));
        const line = before.length;
        return { file, line, column: before.at(-1)!.length + 1, text: linesOf(source)[line - 1] };
      })
    ).filter(({ text }) => !/^\s*(\/\/|\/?\*)/.test(text));
  }
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

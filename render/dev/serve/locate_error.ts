/** Finds the lines of a game's own files that an error in a page is about. */
import type { SourceLocation, SourceMaps } from "./source_maps.ts";

const MAX_LOCATIONS = 6;
const MAX_LINE_LENGTH = 160;

/** The location in a line of a stack trace, as any browser writes it. */
const IN_OWN_SCRIPT = /\/(\.game\.[\w.-]*js)\?version=(\w+)[^\s:]*:(\d+):(\d+)/;
/** Chromium writes "at fall (place)", and the others "fall@place". */
const FUNCTION_NAME = /^\s*at (?:async )?(.+) \(|^(?:async\*)?([^@\s]+)@/;

/**
 * Mistakes that are noticed far from where they are made, so that no stack leads there. Each has a
 * pattern that takes a name from the message, and gives the patterns of code that are at fault.
 */
const NAME_ERRORS: readonly [RegExp, (name: string) => string[]][] = [
  [
    /(?:export named:?|binding name) '([^']+)'/g,
    (name) => [String.raw`(?<=\b(?:import|export)\s[^;"']*[{,\s])${name}(?=[\s,}][^;"']*["'])`],
  ],
  [
    /the class (\S+) is not registered/g,
    (name) => [String.raw`\bnew\s+(?:[\w$]+\.)*${name}\b`, String.raw`\bclass\s+${name}\b`],
  ],
  [
    /cannot be saved: ([\w$]+)|Register (\S+) with a/g,
    (name) => [String.raw`\bclass\s+${name}\b`],
  ],
  // When a file fails to load, its name is not at fault, and the stack has the right line.
  [/(?<!load the )(?:mesh|material) (?:named )?"([^"]+)"/g, (name) => [`["'\`]${name}["'\`]`]],
];

/**
 * Takes an error's message, followed by the stacks of its causes, the first cause first. It gives each
 * location with its line of code, or "" if none is in the game's files.
 */
export function locateError(error: string, maps: SourceMaps): string {
  const entries = [
    ...findNamedLocations(error, maps).map((location) => describe(location)),
    ...error.split("\n").flatMap((line) => describeFrame(line, maps) ?? []),
  ];
  return [...new Set(entries)].slice(0, MAX_LOCATIONS).join("\n");
}

function findNamedLocations(error: string, maps: SourceMaps): SourceLocation[] {
  return NAME_ERRORS.flatMap(([inMessage, patternsFor]) =>
    [...error.matchAll(inMessage)]
      .flatMap(([, ...names]) => patternsFor(RegExp.escape(names.find(Boolean)!)))
      .flatMap((pattern) => maps.search(new RegExp(pattern, "g")))
  );
}

function describeFrame(frame: string, maps: SourceMaps): string | undefined {
  const match = IN_OWN_SCRIPT.exec(frame);
  const location = match && maps.trace(match[1], match[2], Number(match[3]), Number(match[4]));
  if (!location) return undefined;
  return describe(location, FUNCTION_NAME.exec(frame)?.slice(1).find(Boolean));
}

function describe({ file, line, column, text }: SourceLocation, functionName?: string): string {
  const position = `${file}:${line}:${column}`;
  const where = functionName ? `${functionName} (${position})` : position;
  return `at ${where}\n    ${text.trim().slice(0, MAX_LINE_LENGTH)}`;
}

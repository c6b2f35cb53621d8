import { checkName, checkOptions, checkWhole, refuse } from "@basalt/core/support";
import { builtInFlagsOf } from "./flags.ts";
import type { HeadlessFile, HeadlessFlag, Options } from "./options.ts";

const ACTION = "run a headless game";
const OPTIONAL_FUNCTIONS = [
  "presentation",
  "gameOptions",
  "input",
  "outcome",
  "isWon",
  "count",
  "screenshotScore",
  "checkReplay",
  "report",
] as const;
const OTHER_OPTIONS = ["name", "command", "about", "flags", "file", "ticks", "features", "explore"];

/** Throws for a mistake in the call itself, which is the programmer's and so keeps its stack. */
export function checkCall(meta: ImportMeta, options: Options): void {
  if (typeof meta?.url !== "string") refuse(ACTION, "the first argument", "import.meta", meta);
  checkOptions(ACTION, options, [...OTHER_OPTIONS, ...OPTIONAL_FUNCTIONS]);
  const { name, features, ticks, outcome, file, explore, flags = {} } = options;
  if (typeof name !== "function") checkName(ACTION, name);
  checkFunction("features", features);
  for (const key of OPTIONAL_FUNCTIONS) {
    if (options[key] !== undefined) checkFunction(key, options[key]);
  }
  if (ticks !== undefined) checkWhole(ACTION, "ticks", ticks);
  else if (outcome === undefined) {
    throw new TypeError(`Cannot ${ACTION}: it would never end. Give outcome, ticks or both`);
  }
  if (file !== undefined) checkFile(file);
  if (explore !== undefined) checkExplore(explore);
  const builtIn = builtInFlagsOf(options);
  const known = [...builtIn, ...Object.keys(flags)];
  for (const [key, flag] of Object.entries(flags)) {
    if (builtIn.includes(key)) {
      throw new TypeError(`Cannot ${ACTION}: --${key} is built in. Give your flag another name`);
    }
    checkFlag(key, flag, known);
  }
}

function checkExplore(explore: NonNullable<Options["explore"]>): void {
  checkOptions(ACTION, explore, ["module", "ticks", "input"]);
  const { module, ticks, input } = explore;
  if (!(module instanceof URL)) refuse(ACTION, "explore.module", "a URL", module);
  if (ticks !== undefined) checkWhole(ACTION, "explore.ticks", ticks, 1);
  if (input !== undefined) checkFunction("explore.input", input);
}

function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") refuse(ACTION, name, "a function", value);
}

function checkFile(file: HeadlessFile<unknown>): void {
  checkOptions(ACTION, file, ["noun", "help", "default", "maxBytes", "parse"]);
  checkName(ACTION, file.noun);
  if (!(file.default instanceof URL)) refuse(ACTION, "file.default", "a URL", file.default);
  checkWhole(ACTION, "file.maxBytes", file.maxBytes);
  checkFunction("file.parse", file.parse);
}

function checkFlag(name: string, flag: HeadlessFlag<unknown>, known: readonly string[]): void {
  if (!/^[a-z][a-z\d-]*$/i.test(name)) {
    refuse(ACTION, "a flag's name", "letters, digits and inner dashes", name);
  }
  checkOptions(ACTION, flag, ["default", "help", "needs", "check"]);
  const { default: value, help, needs, check } = flag;
  if (value !== false && typeof value !== "string" && !Number.isFinite(value)) {
    refuse(ACTION, `the default of --${name}`, "false, a number or a string", value);
  }
  if (typeof help !== "string") refuse(ACTION, `the help of --${name}`, "a string", help);
  if (needs !== undefined && !known.includes(needs)) {
    refuse(ACTION, `what --${name} needs`, "the name of another flag", needs);
  }
  if (check !== undefined) checkFunction(`the check of --${name}`, check);
}

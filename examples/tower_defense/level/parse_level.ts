import * as v from "valibot";
import type { Level } from "../shared/level.ts";
import { crossCheck } from "./cross_checks.ts";
import { LevelError } from "./level_error.ts";
import { levelSchema } from "./schema.ts";

/** Reads the bytes of a level file: JSON in UTF-8, with or without a byte-order mark. */
export function parseLevel(bytes: Uint8Array): Level {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    const problem = cause instanceof SyntaxError
      ? `it is not JSON: ${cause.message}`
      : "it is not UTF-8 text. Save it as UTF-8";
    throw new LevelError(problem, { cause });
  }
  return checkLevel(value);
}

/** Gives a playable level with its defaults filled in, or throws a `LevelError` naming the field. */
export function checkLevel(value: unknown): Level {
  const { success, output, issues } = v.safeParse(levelSchema, value);
  if (!success) {
    // A misspelt field is also a missing one, and the misspelling is the more useful to hear of.
    const issue = issues.find(({ expected }) => expected === "never") ?? issues[0];
    throw new LevelError(`${fieldOf(issue)} ${issue.message}`);
  }
  crossCheck(output);
  return output;
}

/** Such as `waves[2].groups[0].count`. */
function fieldOf({ path }: v.BaseIssue<unknown>): string {
  if (path === undefined) return "the level";
  return path.map(({ key }) => typeof key === "number" ? `[${key}]` : `.${key}`).join("").slice(1);
}

import { MAX_NAME_LENGTH } from "../data/config.ts";

/** Controls, lone surrogates, and the marks that hide text or turn it round. */
const UNPRINTABLE =
  /[\p{Cc}\p{Cs}\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]/gu;

/** One short line, perhaps empty. A name comes from a stranger, so it may not even be a string. */
export function plainName(name: unknown): string {
  if (typeof name !== "string") return "";
  // Cut first, so that a huge one costs no more than a short one.
  const line = name.slice(0, 8 * MAX_NAME_LENGTH).replace(/\s/g, " ").replace(UNPRINTABLE, "");
  return [...line.replace(/ +/g, " ").trim()].slice(0, MAX_NAME_LENGTH).join("").trimEnd();
}

/** What a command is, how its arguments are read, and how its help is laid out. */
import { parseArgs } from "node:util";
import { UserError } from "../support/user_error.ts";
import { table } from "../support/table.ts";

export interface Option {
  /** What its value is called in the help. A switch has none. */
  readonly value?: string;
  readonly help: string;
}

export interface Arguments {
  readonly folders: readonly string[];
  /** Each option that was given, with "" for a switch. */
  readonly options: ReadonlyMap<string, string>;
}

export interface Command {
  readonly name: string;
  readonly operands: "DIR" | "[DIR]" | "[DIR...]";
  readonly summary: string;
  readonly details: string;
  readonly options: Readonly<Record<string, Option>>;
  run(given: Arguments): void | Promise<void>;
}

export function readArguments(command: Command, args: string[]): Arguments {
  const { name, operands } = command;
  const known = new Map(Object.entries(command.options));
  const refuse = (cause: string) =>
    new UserError(`Cannot run ${name}: ${cause}. See ${name} --help`);
  // Not strict, so that we can word the errors.
  const { tokens, positionals } = parseArgs({
    args,
    options: Object.fromEntries(
      [...known].map(([key, { value }]) => [key, { type: value ? "string" : "boolean" } as const]),
    ),
    strict: false,
    tokens: true,
  });

  const options = new Map<string, string>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const option = known.get(token.name);
    const { rawName, value } = token;
    if (!option) throw refuse(`it has no option ${rawName}`);
    if (!option.value && value !== undefined) throw refuse(`${rawName} takes no value`);
    if (option.value && (!value || value.startsWith("--"))) {
      throw refuse(`${rawName} needs a value`);
    }
    options.set(token.name, value ?? "");
  }
  if (positionals.includes("")) throw refuse("a folder's name is empty");
  if (operands === "DIR" && positionals.length === 0) throw refuse("it needs a folder");
  if (operands !== "[DIR...]" && positionals.length > 1) {
    throw refuse(`it takes one folder, and got ${positionals.length}`);
  }
  return { folders: positionals.length > 0 ? positionals : ["."], options };
}

export function helpOf({ name, operands, summary, details, options }: Command): string {
  const rows = Object.entries(options)
    .map(([key, { value = "", help }]) => [`--${key} ${value}`, help] as const);
  return `${summary}.

Usage: deno run -A jsr:@basalt/dev ${name} ${operands}${rows.length > 0 ? " [OPTIONS]" : ""}

${details}

${table([...rows, ["--help", "Shows this"]])}`;
}

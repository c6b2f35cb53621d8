import { cleanUpOnSignals } from "../support/exit.ts";
import { UserError } from "../support/user_error.ts";
import { table } from "../support/table.ts";
import { helpOf, readArguments } from "./command.ts";
import { COMMANDS } from "./commands.ts";

const HELP = `Starts, serves and builds Basalt games.

Usage: deno run -A jsr:@basalt/dev COMMAND

${table(COMMANDS.map(({ name, operands, summary }) => [`${name} ${operands}`, summary]))}

COMMAND --help lists its options.`;

export async function main(args: readonly string[]): Promise<void> {
  cleanUpOnSignals();
  try {
    await dispatch(args);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(error.message);
    Deno.exit(1);
  }
}

async function dispatch([name, ...rest]: readonly string[]): Promise<void> {
  if (name === undefined) throw new UserError(HELP);
  if (name === "--help" || name === "-h") return console.log(HELP);
  const command = COMMANDS.find((command) => command.name === name);
  if (!command) {
    const names = COMMANDS.map(({ name }) => name).join(", ");
    throw new UserError(
      `Cannot run ${JSON.stringify(name)}: the commands are ${names}. See --help`,
    );
  }
  if (rest.includes("--help") || rest.includes("-h")) return console.log(helpOf(command));
  await command.run(readArguments(command, rest));
}

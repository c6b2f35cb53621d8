import { messageOf } from "../errors/checks.ts";
import { type CommandLine, parseCommandLine, usageOf } from "./command_line.ts";
import { runServer } from "./game_server.ts";
import { ListenError } from "./listener.ts";
import { oneLine } from "./log.ts";
import type { ServerOptions } from "./options.ts";
import { settingsOf } from "./settings.ts";
import { backUpStore } from "./store/mod.ts";

const BAD_FILE = 1;
const BAD_ARGUMENTS = 2;
const CANNOT_LISTEN = 3;

/**
 * Runs a game's server as the whole program. It reads the command line, serves until SIGINT or
 * SIGTERM, saves, and exits the process. To run a server inside another program, use `startServer`.
 *
 * ```ts ignore
 * await serveGame({
 *   protocol: FRONTIER,
 *   boot: (room) => Game.boot({ features: frontier(), seed: room }),
 *   store: "frontier.db",
 *   onJoin: ({ seat, playerId, name }) => new Join(seat, playerId, name),
 *   onLeave: ({ seat }) => new Leave(seat),
 * });
 * ```
 */
export async function serveGame(options: ServerOptions): Promise<never> {
  // A mistake in the options is the programmer's, so it throws with a stack.
  settingsOf(options);
  // `deno task` moves to the project's root, and leaves the user's own folder in INIT_CWD.
  const userFolder = Deno.env.get("INIT_CWD") ?? "";
  let commandLine: CommandLine;
  try {
    commandLine = parseCommandLine(Deno.args, options, userFolder);
  } catch (error) {
    exitWith(BAD_ARGUMENTS, error);
  }
  const { settings, backup, help } = commandLine;
  try {
    if (help) console.log(usageOf(options));
    else if (backup === undefined) await serveUntilSignal(commandLine);
    else {
      await backUpStore(settings.store!, backup);
      settings.log(oneLine(`Backed up ${settings.store} to ${backup}`));
    }
  } catch (error) {
    exitWith(error instanceof ListenError ? CANNOT_LISTEN : BAD_FILE, error);
  }
  Deno.exit(0);
}

async function serveUntilSignal({ settings }: CommandLine): Promise<void> {
  const signalled = Promise.withResolvers<void>();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => signalled.resolve());
  }
  const server = await runServer(settings);
  await Promise.race([signalled.promise, server.finished]);
  await server.close();
}

function exitWith(code: number, error: unknown): never {
  console.error(oneLine(messageOf(error)));
  Deno.exit(code);
}

import { messageOf } from "../errors/checks.ts";
import { checkStore } from "./check.ts";
import { type CommandLine, parseCommandLine, usageOf } from "./command_line.ts";
import { runServer } from "./game_server.ts";
import { ListenError } from "./listener.ts";
import { oneLine, stackOf } from "./log.ts";
import type { ServerOptions } from "./options.ts";
import { replayCrash } from "./replay_crash.ts";
import { type Settings, settingsOf } from "./settings.ts";
import { backUpStore, StoreError } from "./store/mod.ts";

const FAILED = 1;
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
  let commandLine: CommandLine;
  try {
    // `deno task` moves to the project's root, and leaves the user's own folder in INIT_CWD.
    commandLine = parseCommandLine(Deno.args, options, Deno.env.get("INIT_CWD") ?? "");
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) exitWith(FAILED, error);
    // A mistake in the options is the programmer's, so it throws with a stack.
    settingsOf(options);
    exitWith(BAD_ARGUMENTS, error);
  }
  const { settings, backup, check, replay, help } = commandLine;
  try {
    if (help) console.log(usageOf(options));
    else if (check) await checkStore(settings);
    else if (replay) await replayCrash(settings, replay.path, replay.room);
    else if (backup === undefined) await serveUntilSignal(settings);
    else {
      await backUpStore(settings.store!, backup);
      settings.log(oneLine(`Backed up ${settings.store} to ${backup}`));
    }
  } catch (error) {
    exitWith(error instanceof ListenError ? CANNOT_LISTEN : FAILED, error, replay !== undefined);
  }
  Deno.exit(0);
}

async function serveUntilSignal(settings: Settings): Promise<void> {
  const signalled = Promise.withResolvers<void>();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => signalled.resolve());
  }
  const server = await runServer(settings);
  await Promise.race([signalled.promise, server.finished]);
  await server.close();
}

function exitWith(code: number, error: unknown, showsStack = false): never {
  // A refusal has a line for each room.
  const cause = error instanceof StoreError ? error.cause : undefined;
  for (const each of cause instanceof AggregateError ? cause.errors : [error]) {
    console.error(oneLine(messageOf(each)));
  }
  if (showsStack) console.error(stackOf(error).join("\n"));
  Deno.exit(code);
}

import { Game } from "@basalt/core";
import { type Arguments, parseArguments, USAGE } from "./cli/arguments.ts";
import { narrate } from "./cli/narrate.ts";
import { oneLine } from "./cli/one_line.ts";
import { readLevel } from "./cli/read_level.ts";
import { checkWritable, openRecording, writeRecording } from "./cli/recording_file.ts";
import { printWinRate } from "./cli/win_rate.ts";
import { outcome, towerDefense } from "./game.ts";
import { type Level, levelOf } from "./shared/level.ts";

const BAD_FILE = 1, BAD_ARGUMENTS = 2, DIVERGED = 3;

function exit(code: number, message: string): never {
  console.error(oneLine(message));
  Deno.exit(code);
}

/** Reads the user's input. A mistake in that gets one line; a bug in the game keeps its stack. */
function orExit<T>(code: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    exit(code, (error as Error).message);
  }
}

function boot(level: Level, { seed, profile }: Arguments): Game {
  const game = Game.boot({ features: towerDefense(level, { bot: true }), seed });
  game.profiler.enabled = profile;
  return game;
}

function play(level: Level, args: Arguments): void {
  const { record: path } = args;
  if (path !== undefined) orExit(BAD_FILE, () => checkWritable(path));
  using game = boot(level, args);
  const recorder = path === undefined ? undefined : game.record();
  console.log(`${level.name}, seed ${args.seed}`);
  narrate(game, () => {
    game.step();
    return outcome(game.world) === undefined;
  });
  if (recorder) orExit(BAD_FILE, () => writeRecording(path!, recorder.stop()));
}

function replay(path: string, level: Level, args: Arguments): void {
  using game = boot(level, args);
  const playing = orExit(
    BAD_FILE,
    () => openRecording(game, path, args.levelPath === undefined ? undefined : level),
  );
  console.log(`${levelOf(game.world).name}, replayed`);
  narrate(game, () => playing.next());
  if (playing.divergence) exit(DIVERGED, playing.divergence.message);
}

async function run(args: Arguments): Promise<void> {
  if (args.help) return console.log(USAGE);
  const level = orExit(BAD_FILE, () => readLevel(args.levelPath));
  if (args.seeds !== undefined) await printWinRate(level, args.seed, args.seeds);
  else if (args.replay !== undefined) replay(args.replay, level, args);
  else play(level, args);
}

if (import.meta.main) await run(orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args)));

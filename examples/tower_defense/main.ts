import { Game } from "@basalt/core";
import { BAD_ARGUMENTS, BAD_FILE, exit, orExit } from "../common/cli/exit.ts";
import { checkWritable, writeWhole } from "../common/cli/files.ts";
import { Photographer, windTo } from "../common/cli/screenshot.ts";
import { type Arguments, parseArguments, USAGE } from "./cli/arguments.ts";
import { liveliness } from "./cli/liveliness.ts";
import { narrate } from "./cli/narrate.ts";
import { readLevel } from "./cli/read_level.ts";
import { isPlayedByPerson, openRecording, RECORDING } from "./cli/recording_file.ts";
import { printWinRate } from "./cli/win_rate.ts";
import { outcome, towerDefense } from "./game.ts";
import { type Level, levelOf } from "./shared/level.ts";

const DIVERGED = 3;

function boot(level: Level, { seed, profile }: Arguments, bot = true): Game {
  const game = Game.boot({ features: towerDefense(level, { bot }), seed });
  game.profiler.enabled = profile;
  return game;
}

async function bootDrawn(level: Level, { seed }: Arguments, bot = true): Promise<Game> {
  const { presentation } = await import("./presentation/presentation.ts");
  return Game.boot({ features: [...towerDefense(level, { bot }), ...presentation()], seed });
}

async function play(level: Level, args: Arguments): Promise<void> {
  const { record: path } = args;
  if (path !== undefined) orExit(BAD_FILE, () => checkWritable(path, RECORDING));
  using game = boot(level, args);
  const photographer = args.screenshot && new Photographer(args.screenshot, game.world, liveliness);
  const recorder = path === undefined ? undefined : game.record();
  console.log(`${level.name}, seed ${args.seed}`);
  narrate(game, () => {
    game.step();
    photographer?.watch();
    return outcome(game.world) === undefined;
  });
  if (recorder) orExit(BAD_FILE, () => writeWhole(path!, RECORDING, recorder.stop()));
  await photographer?.shoot(async (tick) => windTo(await bootDrawn(level, args), tick));
}

async function replay(path: string, level: Level, args: Arguments): Promise<void> {
  const named = args.levelPath === undefined ? undefined : level;
  const open = (game: Game) => orExit(BAD_FILE, () => openRecording(game, path, named, args.check));
  const bot = !isPlayedByPerson(path, level);
  using game = boot(level, args, bot);
  const playing = open(game);
  const photographer = args.screenshot && new Photographer(args.screenshot, game.world, liveliness);
  console.log(`${levelOf(game.world).name}, replayed`);
  narrate(game, () => {
    const goesOn = playing.next();
    photographer?.watch();
    return goesOn;
  });
  await photographer?.shoot(async (tick) => {
    const drawn = await bootDrawn(level, args, bot);
    const again = open(drawn);
    while (drawn.world.tick < tick && again.next());
    return drawn;
  });
  const { divergence } = playing;
  if (divergence) exit(DIVERGED, `${divergence.message} (--no-check plays all of it)`);
}

async function run(args: Arguments): Promise<void> {
  if (args.help) return console.log(USAGE);
  const level = orExit(BAD_FILE, () => readLevel(args.levelPath));
  if (args.seeds !== undefined) await printWinRate(level, args.seed, args.seeds);
  else if (args.replay !== undefined) await replay(args.replay, level, args);
  else await play(level, args);
}

if (import.meta.main) await run(orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args)));

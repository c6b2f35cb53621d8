/** Boots a game and advances it, live or from a recording. */
import { Game, type Replay } from "@basalt/core";
import type { Arguments } from "./arguments.ts";
import { withFile } from "./files.ts";
import type { Options, Run } from "./options.ts";

/** Ten minutes at 60 frames a second, which is longer than any hit-stop or countdown. */
const MAX_FRAMES_WITHOUT_STEP = 36_000;

export async function boot(options: Options, run: Run, { drawn = false } = {}): Promise<Game> {
  const features = [
    ...await options.features(run),
    ...drawn ? await options.presentation!(run) : [],
  ];
  return Game.boot({ ...options.gameOptions?.(run), features, seed: run.seed });
}

/** Puts the game at the start of the recording, if the command line names one. */
export function openReplay(
  game: Game,
  options: Options,
  run: Run,
  { replay: path, check }: Arguments,
): Replay | undefined {
  if (path === undefined) return undefined;
  return withFile("open", path, () => {
    const replay = game.replay(run.recording!, { untilTick: 0, check });
    options.checkReplay?.(game.world, run);
    return replay;
  });
}

export interface Playback {
  readonly replay?: Replay | undefined;
  readonly untilTick: number;
  readonly afterFrame?: () => void;
}

/** Runs frames until the tick, or until the replay ends, or until a live game has an outcome. */
export function play(game: Game, options: Options, playback: Playback): void {
  const { replay, untilTick, afterFrame } = playback;
  const { world } = game;
  let framesWithoutStep = 0;
  // Not by a count of frames, since a hit-stop makes some pass without a step.
  while (world.tick < untilTick) {
    if (replay) {
      if (replay.done) return;
      replay.next();
    } else {
      if (options.outcome?.(world) !== undefined) return;
      const { tick } = world;
      options.input?.(world);
      game.step();
      framesWithoutStep = world.tick === tick ? framesWithoutStep + 1 : 0;
      if (framesWithoutStep >= MAX_FRAMES_WITHOUT_STEP) {
        throw new Error(
          `Cannot play on: the clock has stopped at tick ${tick}. Resume it, or give the game an outcome`,
        );
      }
    }
    afterFrame?.();
  }
}

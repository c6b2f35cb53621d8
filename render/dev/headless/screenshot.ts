/**
 * `--screenshot` plays the game twice: first without presentation, to find the best tick, and then
 * with it, up to that tick. Nothing here loads three.js before the second time.
 */
import type { Game, World } from "@basalt/core";
import type { Arguments } from "./arguments.ts";
import { BAD_ARGUMENTS, exit } from "./exit.ts";
import { PNG, writeAtomically } from "./files.ts";
import type { Options, Run } from "./options.ts";
import { boot, openReplay, play } from "./playback.ts";

/** How many ticks before the picture get a frame each: more than the usual effect lasts. */
const LEAD_IN_TICKS = 90;
/** Within the most steps that a frame runs by default. */
const LONG_FRAME_TICKS = 15;

/** Follows a run, and keeps the last of its best-scoring ticks. */
export class TickPicker {
  readonly #world: World;
  readonly #options: Options;
  readonly #firstTick: number;
  #bestTick = 0;
  #bestScore = -Infinity;

  constructor(world: World, options: Options) {
    this.#world = world;
    this.#options = options;
    this.#firstTick = this.#bestTick = world.tick;
    this.afterFrame();
  }

  afterFrame(): void {
    const score = this.#options.screenshotScore?.(this.#world) ?? 0;
    if (!(score >= this.#bestScore)) return;
    this.#bestScore = score;
    this.#bestTick = this.#world.tick;
  }

  /** The tick that the user asked for, which the run must have reached, or else the best one. */
  pick(tick = this.#bestTick): number {
    const first = this.#firstTick;
    const last = this.#world.tick;
    if (tick >= first && tick <= last) return tick;
    exit(
      BAD_ARGUMENTS,
      `Cannot take a screenshot at tick ${tick}: the game ran from tick ${first} to ${last}`,
    );
  }
}

export async function writeScreenshot(
  options: Options,
  run: Run,
  args: Arguments,
  tick: number,
): Promise<void> {
  const { screenshot } = await import("@basalt/backend/testing");
  using game = await boot(options, run, { drawn: true });
  const replay = openReplay(game, options, run, args);
  if (!replay && !options.input) skipAhead(game, tick - LEAD_IN_TICKS);
  play(game, options, { replay, untilTick: tick });
  writeAtomically(args.screenshot!, PNG, await screenshot(game));
  console.log(`Wrote a screenshot of tick ${game.world.tick}`);
}

/** Gets near a tick in long frames, so that presentation runs less often. */
function skipAhead(game: Game, tick: number): void {
  const { world } = game;
  while (tick - world.tick > LONG_FRAME_TICKS) {
    game.frame(LONG_FRAME_TICKS * world.clock.fixedDelta);
  }
}

/**
 * The `--screenshot` option. Nothing here loads three.js until a picture is taken.
 *
 * @module
 */
import type { Game, World } from "@basalt/core";
import { BAD_ARGUMENTS, BAD_FILE, exit, orExit } from "./exit.ts";
import { checkWritable, type FileKind, writeWhole } from "./files.ts";

const PNG: FileKind = {
  action: "write a screenshot to",
  noun: "a PNG",
  signature: "\x89PNG\r\n\x1a\n",
};

/** Longer than any effect lasts. */
const RUN_UP_TICKS = 90;
/** Within the most steps that a frame runs. */
const LONG_FRAME_TICKS = 15;

/** For `parseArgs`. */
export const SCREENSHOT_OPTIONS = {
  screenshot: { type: "string" },
  at: { type: "string" },
} as const;

export interface ScreenshotRequest {
  readonly path: string;
  /** Without one, the liveliest. */
  readonly tick: number | undefined;
}

export function parseScreenshot(
  { screenshot: path, at }: { screenshot?: string; at?: string },
): ScreenshotRequest | undefined {
  if (at === undefined) return path === undefined ? undefined : { path, tick: undefined };
  if (path === undefined) throw new Error("--at needs --screenshot");
  if (/^\d+$/.test(at) && Number.isSafeInteger(Number(at))) return { path, tick: Number(at) };
  throw new Error(`--at must be a whole number, 0 or more, not ${JSON.stringify(at)}`);
}

/** Watches a headless game for the moment to show. A bad path ends the process at once. */
export class Photographer {
  private readonly firstTick: number;
  private lastTick: number;
  private best = { tick: 0, score: -Infinity };

  constructor(
    private readonly request: ScreenshotRequest,
    private readonly world: World,
    private readonly liveliness: (world: World) => number,
  ) {
    orExit(BAD_FILE, () => checkWritable(request.path, PNG));
    this.firstTick = this.lastTick = world.tick;
    this.watch();
  }

  /** Call it after each frame. */
  watch(): void {
    const tick = this.lastTick = this.world.tick;
    const score = this.liveliness(this.world);
    if (score >= this.best.score) this.best = { tick, score };
  }

  /** Writes the picture. `stage` gives the same game again, with its presentation, at that tick. */
  async shoot(stage: (tick: number) => Promise<Game>): Promise<void> {
    const { path, tick = this.best.tick } = this.request;
    const { firstTick, lastTick } = this;
    if (tick < firstTick || tick > lastTick) {
      exit(
        BAD_ARGUMENTS,
        `Cannot take a screenshot at tick ${tick}: the game ran from tick ${firstTick} to ${lastTick}`,
      );
    }
    const { screenshot } = await import("@basalt/backend/testing");
    using game = await stage(tick);
    const png = await screenshot(game);
    orExit(BAD_FILE, () => writeWhole(path, PNG, png));
    console.log(`Wrote a screenshot of tick ${game.world.tick}`);
  }
}

/** Runs a game up to a tick: in long frames, which spare its presentation, until it is nearly there. */
export function windTo(game: Game, tick: number): Game {
  const { world } = game;
  while (tick - world.tick > RUN_UP_TICKS + LONG_FRAME_TICKS) {
    game.frame(LONG_FRAME_TICKS * world.clock.fixedDelta);
  }
  // Not by a count of frames, since a hit-stop makes some pass without a step.
  while (world.tick < tick) game.step();
  return game;
}

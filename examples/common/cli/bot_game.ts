import { type Feature, Game, type World } from "@basalt/core";
import { parseArgs } from "node:util";
import { BAD_ARGUMENTS, orExit } from "./exit.ts";
import {
  parseScreenshot,
  Photographer,
  SCREENSHOT_OPTIONS,
  type ScreenshotRequest,
  windTo,
} from "./screenshot.ts";

/** A game that a bot plays to its end. */
export interface BotGame {
  readonly task: string;
  readonly about: string;
  features(): Promise<Feature[]>;
  /** Called only for a screenshot, so that nothing that draws is loaded otherwise. */
  presentation(): Promise<Feature[]>;
  /** How it ended, or undefined while it goes on. */
  verdict(world: World, seed: number): string | undefined;
  /** A few words for each event since the last call, to be counted. */
  news(world: World): string[];
  liveliness(world: World): number;
}

interface Arguments {
  readonly seed: number;
  readonly screenshot: ScreenshotRequest | undefined;
  readonly help: boolean;
}

function usageOf({ task, about }: BotGame): string {
  return `Usage: deno task ${task} [--seed N] [--screenshot FILE [--at TICK]]

${about}

  --seed N           a whole number that decides all that is left to chance (default: 1)
  --screenshot FILE  write a PNG of the game's liveliest moment; it needs no GPU
  --at TICK          take that picture at this tick
  -h, --help         print this`;
}

function parseArguments(args: string[]): Arguments {
  const { seed, help, ...picture } = parseArgs({
    args,
    options: {
      seed: { type: "string", default: "1" },
      ...SCREENSHOT_OPTIONS,
      help: { type: "boolean", short: "h", default: false },
    },
  }).values;
  if (!/^-?\d+$/.test(seed) || !Number.isSafeInteger(Number(seed))) {
    throw new Error(
      `--seed must be a whole number below 2^53 in size, not ${JSON.stringify(seed)}`,
    );
  }
  return { seed: Number(seed), screenshot: parseScreenshot(picture), help };
}

export async function runBotGame(botGame: BotGame): Promise<void> {
  const { seed, screenshot, help } = orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args));
  if (help) return console.log(usageOf(botGame));
  const features = await botGame.features();
  using game = Game.boot({ features, seed });
  const photographer = screenshot && new Photographer(screenshot, game.world, botGame.liveliness);
  const counts = new Map<string, number>();
  while (!botGame.verdict(game.world, seed)) {
    game.step();
    photographer?.watch();
    for (const item of botGame.news(game.world)) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  console.log(botGame.verdict(game.world, seed));
  for (const item of [...counts.keys()].sort()) {
    console.log(`${String(counts.get(item)).padStart(6)} ${item}`);
  }
  console.log(`digest ${game.digest()}`);
  await photographer?.shoot(async (tick) =>
    windTo(Game.boot({ features: [features, await botGame.presentation()], seed }), tick)
  );
}

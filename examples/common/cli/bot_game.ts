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
import { parseSeed } from "./numbers.ts";
import { Tally } from "./tally.ts";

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
  return { seed: parseSeed(seed), screenshot: parseScreenshot(picture), help };
}

export async function runBotGame(botGame: BotGame): Promise<void> {
  const { seed, screenshot, help } = orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args));
  if (help) return console.log(usageOf(botGame));
  const features = await botGame.features();
  using game = Game.boot({ features, seed });
  const photographer = screenshot && new Photographer(screenshot, game.world, botGame.liveliness);
  const tally = new Tally();
  while (!botGame.verdict(game.world, seed)) {
    game.step();
    photographer?.watch();
    tally.add(botGame.news(game.world));
  }
  console.log(botGame.verdict(game.world, seed));
  tally.print();
  console.log(`digest ${game.digest()}`);
  await photographer?.shoot(async (tick) =>
    windTo(Game.boot({ features: [features, await botGame.presentation()], seed }), tick)
  );
}

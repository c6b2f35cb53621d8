import { Game, type World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { parseArgs } from "node:util";
import { BAD_ARGUMENTS, orExit } from "../common/cli/exit.ts";
import {
  parseScreenshot,
  Photographer,
  SCREENSHOT_OPTIONS,
  type ScreenshotRequest,
  windTo,
} from "../common/cli/screenshot.ts";
import { outcome, rockfall } from "./game.ts";
import { Pickup, Rock, Shot } from "./shared/components.ts";
import {
  PickupCollected,
  PlayerHit,
  RockBroken,
  RockReleased,
  ShotFired,
} from "./shared/events.ts";

const USAGE = `Usage: deno task rockfall [--seed N] [--screenshot FILE [--at TICK]]

A bot dodges and shoots tumbling rocks for one game, as fast as it can.

  --seed N           a whole number that decides the rocks and the pickups (default: 1)
  --screenshot FILE  write a PNG of the game's liveliest moment; it needs no GPU
  --at TICK          take that picture at this tick
  -h, --help         print this`;

interface Arguments {
  readonly seed: number;
  readonly screenshot: ScreenshotRequest | undefined;
  readonly help: boolean;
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

function liveliness(world: World): number {
  return world.query(Rock).count() + 2 * world.query(Shot).count() +
    3 * world.query(Pickup).count();
}

/** A few words for each event since the last call. */
function news(world: World): string[] {
  return [
    ...world.events(RockReleased).map(() => "rocks released"),
    ...world.events(RockBroken).filter(({ cause }) => cause === "shot").map(() => "rocks shot"),
    ...world.events(ShotFired).map(() => "shots fired"),
    ...world.events(PlayerHit).map(() => "hits taken"),
    ...world.events(PickupCollected).map(({ kind }) => `pickups: ${kind}`),
  ];
}

async function play({ seed, screenshot }: Arguments): Promise<void> {
  const features = rockfall(await loadRapier(), { bot: true });
  using game = Game.boot({ features, seed });
  const photographer = screenshot && new Photographer(screenshot, game.world, liveliness);
  const counts = new Map<string, number>();
  while (!outcome(game.world)) {
    game.step();
    photographer?.watch();
    for (const item of news(game.world)) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  const { result, seconds, lives, score } = outcome(game.world)!;
  console.log(`Rockfall, seed ${seed}: ${result} after ${seconds.toFixed(1)} s`);
  console.log(`score ${score}, lives ${lives}`);
  for (const item of [...counts.keys()].sort()) {
    console.log(`${String(counts.get(item)).padStart(6)} ${item}`);
  }
  console.log(`digest ${game.digest()}`);
  await photographer?.shoot(async (tick) => {
    const { presentation } = await import("./presentation/presentation.ts");
    return windTo(Game.boot({ features: [...features, ...presentation()], seed }), tick);
  });
}

if (import.meta.main) {
  const args = orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args));
  if (args.help) console.log(USAGE);
  else await play(args);
}

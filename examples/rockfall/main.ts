import { Game, type World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { parseArgs } from "node:util";
import { outcome, rockfall } from "./game.ts";
import {
  PickupCollected,
  PlayerHit,
  RockBroken,
  RockReleased,
  ShotFired,
} from "./shared/events.ts";

const USAGE = `Usage: deno task rockfall [--seed N]

A bot dodges and shoots tumbling rocks for one game, as fast as it can and with nothing drawn.

  --seed N    a whole number that decides the rocks and the pickups (default: 1)
  -h, --help  print this`;

const BAD_ARGUMENTS = 2;

interface Arguments {
  readonly seed: number;
  readonly help: boolean;
}

function parseArguments(args: string[]): Arguments {
  const { seed, help } = parseArgs({
    args,
    options: {
      seed: { type: "string", default: "1" },
      help: { type: "boolean", short: "h", default: false },
    },
  }).values;
  if (/^-?\d+$/.test(seed) && Number.isSafeInteger(Number(seed))) return { seed: +seed, help };
  throw new Error(`--seed must be a whole number below 2^53 in size, not ${JSON.stringify(seed)}`);
}

function argumentsOrExit(): Arguments {
  try {
    return parseArguments(Deno.args);
  } catch (error) {
    console.error((error as Error).message);
    Deno.exit(BAD_ARGUMENTS);
  }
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

async function play(seed: number): Promise<void> {
  using game = Game.boot({ features: rockfall(await loadRapier(), { bot: true }), seed });
  const counts = new Map<string, number>();
  while (!outcome(game.world)) {
    game.step();
    for (const item of news(game.world)) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  const { result, seconds, lives, score } = outcome(game.world)!;
  console.log(`Rockfall, seed ${seed}: ${result} after ${seconds.toFixed(1)} s`);
  console.log(`score ${score}, lives ${lives}`);
  for (const item of [...counts.keys()].sort()) {
    console.log(`${String(counts.get(item)).padStart(6)} ${item}`);
  }
  console.log(`digest ${game.digest()}`);
}

if (import.meta.main) {
  const { seed, help } = argumentsOrExit();
  if (help) console.log(USAGE);
  else await play(seed);
}

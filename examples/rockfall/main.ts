import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { parseArgs } from "node:util";
import { outcome, rockfall } from "./game.ts";
import { WaveStarted } from "./shared/events.ts";
import { Standing } from "./shared/standing.ts";

const USAGE = `Usage: deno task rockfall [--seed N]

A bot dodges and shoots tumbling rocks, as fast as it can and with nothing drawn.

  --seed N    a whole number that decides every rock and pickup (default: 1)
  -h, --help  print this`;

const BAD_ARGUMENTS = 2;

function argumentsOrExit(): { seed: number; help: boolean } {
  try {
    const { seed, help } = parseArgs({
      args: Deno.args,
      options: {
        seed: { type: "string", default: "1" },
        help: { type: "boolean", short: "h", default: false },
      },
    }).values;
    if (/^-?\d+$/.test(seed) && Number.isSafeInteger(Number(seed))) {
      return { seed: Number(seed), help };
    }
    throw new Error(
      `--seed must be a whole number below 2^53 in size, not ${JSON.stringify(seed)}`,
    );
  } catch (error) {
    console.error((error as Error).message);
    Deno.exit(BAD_ARGUMENTS);
  }
}

async function play(seed: number): Promise<void> {
  using game = Game.boot({ features: rockfall({ rapier: await loadRapier(), bot: true }), seed });
  const { world } = game;
  console.log(`Rockfall, seed ${seed}`);
  while (outcome(world) === undefined) {
    game.step();
    const { health, score } = world.resource(Standing);
    for (const { wave } of world.events(WaveStarted)) {
      console.log(`wave ${wave}: health ${health}, score ${score}`);
    }
  }
  const { result, tick, health, score } = outcome(world)!;
  console.log(`${result} at tick ${tick}: health ${health}, score ${score}`);
  console.log(`digest ${game.digest()}`);
}

if (import.meta.main) {
  const { seed, help } = argumentsOrExit();
  if (help) console.log(USAGE);
  else await play(seed);
}

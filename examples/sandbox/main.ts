import { Game, type World } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { parseArgs } from "node:util";
import { sandbox } from "./game.ts";
import { CommandObeyed, CommandRefused, Dig } from "./shared/commands.ts";
import {
  FellOut,
  WalkerArrived,
  WalkerGaveUp,
  WalkerLanded,
  WalkerRerouted,
} from "./shared/events.ts";

const USAGE = `Usage: deno task sandbox [--seed N] [--ticks N]

Walkers find their way and crates fall, while a bot runs about, digs and builds. Nothing is drawn.

  --seed N    a whole number that decides the terrain and every choice (default: 1)
  --ticks N   how many steps of 1/60 s to run (default: 3600)
  -h, --help  print this`;

const BAD_ARGUMENTS = 2;

function parseArguments(args: string[]): { seed: number; ticks: number; help: boolean } {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: "string", default: "1" },
      ticks: { type: "string", default: "3600" },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  const whole = (name: "seed" | "ticks", form: RegExp, what: string): number => {
    const text = values[name];
    if (form.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
    throw new Error(`--${name} must be ${what}, not ${JSON.stringify(text)}`);
  };
  return {
    seed: whole("seed", /^-?\d+$/, "a whole number below 2^53 in size"),
    ticks: whole("ticks", /^\d+$/, "a whole number, 0 or more"),
    help: values.help,
  };
}

/** A few words for each event since the last call. */
function news(world: World): string[] {
  return [
    ...world.events(CommandObeyed).map(({ command }) =>
      command instanceof Dig ? "blocks dug" : "blocks built"
    ),
    ...world.events(CommandRefused).map(({ reason }) => `commands refused: ${reason}`),
    ...world.events(WalkerArrived).map(() => "goals reached"),
    ...world.events(WalkerGaveUp).map(() => "goals given up"),
    ...world.events(WalkerRerouted).map(() => "paths planned again"),
    ...world.events(WalkerLanded).map(() => "falls"),
    ...world.events(FellOut).map(() => "players and crates over the edge"),
  ];
}

async function play(seed: number, ticks: number): Promise<void> {
  const features = sandbox({ rapier: await loadRapier(), players: 0, bot: true });
  using game = Game.boot({ features, seed });
  const counts = new Map<string, number>();
  for (let tick = 0; tick < ticks; tick++) {
    game.step();
    for (const item of news(game.world)) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  console.log(`Sandbox, seed ${seed}, ${ticks} ticks`);
  for (const item of [...counts.keys()].sort()) {
    console.log(`${String(counts.get(item)).padStart(6)} ${item}`);
  }
  console.log(`digest ${game.digest()}`);
}

function argumentsOrExit(): ReturnType<typeof parseArguments> {
  try {
    return parseArguments(Deno.args);
  } catch (error) {
    console.error((error as Error).message);
    Deno.exit(BAD_ARGUMENTS);
  }
}

if (import.meta.main) {
  const { seed, ticks, help } = argumentsOrExit();
  if (help) console.log(USAGE);
  else await play(seed, ticks);
}

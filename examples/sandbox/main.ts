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
import { parseSeed, parseTicks } from "../common/cli/numbers.ts";
import { Tally } from "../common/cli/tally.ts";
import { liveliness } from "./cli/liveliness.ts";
import { sandbox } from "./game.ts";
import { CommandObeyed, CommandRefused, Dig } from "./shared/commands.ts";
import {
  FellOut,
  WalkerArrived,
  WalkerGaveUp,
  WalkerLanded,
  WalkerRerouted,
} from "./shared/events.ts";

const USAGE =
  `Usage: deno task sandbox [--seed N] [--ticks N] [--screenshot FILE [--at TICK] [--overview]]

Walkers find their way and crates fall, while a bot runs about, digs and builds.

  --seed N           a whole number that decides the terrain and every choice (default: 1)
  --ticks N          how many steps of 1/60 s to run (default: 3600)
  --screenshot FILE  write a PNG of the best view that the bot had; it needs no GPU
  --at TICK          take that picture at this tick
  --overview         take it from above the whole world
  -h, --help         print this`;

interface Arguments {
  readonly seed: number;
  readonly ticks: number;
  readonly screenshot: ScreenshotRequest | undefined;
  readonly overview: boolean;
  readonly help: boolean;
}

function parseArguments(args: string[]): Arguments {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: "string", default: "1" },
      ticks: { type: "string", default: "3600" },
      ...SCREENSHOT_OPTIONS,
      overview: { type: "boolean", default: false },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  const screenshot = parseScreenshot(values);
  const { overview } = values;
  if (overview && !screenshot) throw new Error("--overview needs --screenshot");
  const seed = parseSeed(values.seed);
  const ticks = parseTicks(values.ticks);
  return { seed, ticks, screenshot, overview, help: values.help };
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

async function play({ seed, ticks, screenshot, overview }: Arguments): Promise<void> {
  const features = sandbox({ rapier: await loadRapier(), players: 0, bot: true });
  using game = Game.boot({ features, seed });
  const photographer = screenshot && new Photographer(screenshot, game.world, liveliness);
  const tally = new Tally();
  for (let tick = 0; tick < ticks; tick++) {
    game.step();
    photographer?.watch();
    tally.add(news(game.world));
  }
  console.log(`Sandbox, seed ${seed}, ${ticks} ticks`);
  tally.print();
  console.log(`digest ${game.digest()}`);
  await photographer?.shoot(async (tick) => {
    const { presentation } = await import("./presentation/presentation.ts");
    return windTo(
      Game.boot({ features: [...features, ...presentation(overview ? {} : { seat: 0 })], seed }),
      tick,
    );
  });
}

if (import.meta.main) {
  const args = orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args));
  if (args.help) console.log(USAGE);
  else await play(args);
}

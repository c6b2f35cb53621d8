import { Game, type World } from "@basalt/core";
import { type HeadlessReport, type HeadlessRun, runHeadless } from "@basalt/dev/headless";
import { isDeepStrictEqual } from "node:util";
import { WaveStarted } from "./events.ts";
import { outcome, towerDefense } from "./game.ts";
import { type Level, levelOf } from "./level.ts";
import { checkLevel, MAX_LEVEL_BYTES, parseLevel } from "./parse_level.ts";
import { Standing, Target } from "./shared.ts";
import { Bolt, Burst, Shell, Tower } from "./towers.ts";

/** Past this, more creeps make no better screenshot. */
const CROWD = 16;

await runHeadless(import.meta, {
  name: ({ file: level }) => level.name,
  command: "deno task start",
  about: "A bot plays a game of tower defense, as fast as it can.",
  file: {
    noun: "level",
    help: "the JSON file to play (default: examples/tower_defense/levels/meadow.json)",
    default: new URL("./levels/meadow.json", import.meta.url),
    maxBytes: MAX_LEVEL_BYTES,
    parse: parseLevel,
  },
  features: ({ file: level, recording }) =>
    towerDefense(level, { bot: !recording || !isPlayedByPerson(recording, level) }),
  presentation: async () => (await import("./presentation/presentation.ts")).presentation(),
  outcome: describeOutcome,
  isWon: (world) => outcome(world)?.result === "won",
  screenshotScore(world) {
    const shots = world.query(Bolt).count() + world.query(Shell).count();
    return Math.min(CROWD, world.query(Target).count()) + world.query(Tower).count() + shots +
      3 * world.query(Burst).count();
  },
  checkReplay(world, { file: level, path }) {
    const recorded = checkLevel(levelOf(world));
    if (path !== undefined && !isDeepStrictEqual(level, recorded)) {
      throw new Error(`it holds another level, ${recorded.name}. Leave out the level file`);
    }
  },
  explore: {
    module: new URL("./explore.ts", import.meta.url),
    ticks: 20_000,
    input: ({ file }) => file,
  },
  report: reportWaves,
});

/** A game without the bot refuses the bot's recordings, which hold its state. */
function isPlayedByPerson(recording: Uint8Array, level: Level): boolean {
  using game = Game.boot({ features: towerDefense(level) });
  try {
    game.replay(recording, { untilTick: 0 });
    return true;
  } catch {
    return false;
  }
}

function reportWaves(game: Game, { seed, recording }: HeadlessRun): HeadlessReport {
  const { world } = game;
  console.log(`${levelOf(world).name}, ${recording ? "replayed" : `seed ${seed}`}`);
  const start = performance.now();
  const firstTick = world.tick;
  return {
    afterFrame() {
      for (const { number } of world.events(WaveStarted)) console.log(describeWave(world, number));
    },
    end() {
      const speed = 1000 * (world.tick - firstTick) / (performance.now() - start);
      console.log(describeOutcome(world) ?? `Stopped at tick ${world.tick}`);
      console.log(`${Math.round(speed).toLocaleString("en")} ticks per second`);
      console.log(`Digest ${game.digest()}`);
    },
  };
}

function describeWave(world: World, number: number): string {
  const { waves } = levelOf(world);
  const { lives, gold } = world.resource(Standing);
  const creeps = waves[number - 1].groups.map(({ count, creep }) => `${count} ${creep}`).join(", ");
  const title = `Wave ${String(number).padStart(String(waves.length).length)}/${waves.length}`;
  return `${title}  lives ${String(lives).padEnd(3)} gold ${String(gold).padEnd(4)} ${creeps}`;
}

function describeOutcome(world: World): string | undefined {
  const end = outcome(world);
  if (end === undefined) return undefined;
  const result = end.result === "won" ? "Won" : `Lost in wave ${end.wave}`;
  return `${result} at tick ${end.tick}: lives ${end.lives}, gold ${end.gold}, kills ${end.kills}`;
}

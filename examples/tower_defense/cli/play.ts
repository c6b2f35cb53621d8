import { Game, type World } from "@basalt/core";
import { type Outcome, outcome, towerDefense } from "../game.ts";
import { WaveStarted } from "../shared/events.ts";
import { type Level, levelOf } from "../shared/level.ts";
import { Standing } from "../shared/standing.ts";
import type { Arguments } from "./arguments.ts";

/** Has the bot play a level to its end, and prints how it goes. */
export function play(level: Level, { seed, profile }: Arguments): void {
  using game = Game.boot({ features: towerDefense(level, { bot: true }), seed });
  game.profiler.enabled = profile;
  console.log(`${level.name}, seed ${seed}`);

  const start = performance.now();
  let end: Outcome | undefined;
  while (end === undefined) {
    game.step();
    for (const { number } of game.world.events(WaveStarted)) {
      console.log(describeWave(game.world, number));
    }
    end = outcome(game.world);
  }
  const seconds = (performance.now() - start) / 1000;

  console.log(describeOutcome(end));
  console.log(`${Math.round(end.tick / seconds).toLocaleString("en")} ticks per second`);
  if (profile) console.log(`\n${game.profiler.report()}`);
}

function describeWave(world: World, number: number): string {
  const { waves } = levelOf(world), { lives, gold } = world.resource(Standing);
  const creeps = waves[number - 1].groups.map(({ count, creep }) => `${count} ${creep}`).join(", ");
  const title = `Wave ${String(number).padStart(String(waves.length).length)}/${waves.length}`;
  return `${title}  lives ${String(lives).padEnd(3)} gold ${String(gold).padEnd(4)} ${creeps}`;
}

function describeOutcome({ result, tick, wave, lives, gold, kills }: Outcome): string {
  const verdict = result === "won" ? "Won" : `Lost in wave ${wave}`;
  return `${verdict} at tick ${tick}: lives ${lives}, gold ${gold}, kills ${kills}`;
}

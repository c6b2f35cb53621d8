import type { Game, World } from "@basalt/core";
import { type Outcome, outcome } from "../game.ts";
import { WaveStarted } from "../shared/events.ts";
import { levelOf } from "../shared/level.ts";
import { Standing } from "../shared/standing.ts";

/** Calls `advance` for as long as it says to go on, and prints how the game goes. */
export function narrate(game: Game, advance: () => boolean): void {
  const { world } = game;
  const start = performance.now();
  const firstTick = world.tick;
  for (let goesOn = true; goesOn;) {
    goesOn = advance();
    for (const { number } of world.events(WaveStarted)) console.log(describeWave(world, number));
  }
  const seconds = (performance.now() - start) / 1000;
  const end = outcome(world);

  console.log(end ? describeOutcome(end) : `Stopped at tick ${world.tick}`);
  console.log(
    `${Math.round((world.tick - firstTick) / seconds).toLocaleString("en")} ticks per second`,
  );
  console.log(`Digest ${game.digest()}`);
  if (game.profiler.enabled) console.log(`\n${game.profiler.report()}`);
}

function describeWave(world: World, number: number): string {
  const { waves } = levelOf(world);
  const { lives, gold } = world.resource(Standing);
  const creeps = waves[number - 1].groups.map(({ count, creep }) => `${count} ${creep}`).join(", ");
  const title = `Wave ${String(number).padStart(String(waves.length).length)}/${waves.length}`;
  return `${title}  lives ${String(lives).padEnd(3)} gold ${String(gold).padEnd(4)} ${creeps}`;
}

export function describeOutcome({ result, tick, wave, lives, gold, kills }: Outcome): string {
  const verdict = result === "won" ? "Won" : `Lost in wave ${wave}`;
  return `${verdict} at tick ${tick}: lives ${lives}, gold ${gold}, kills ${kills}`;
}

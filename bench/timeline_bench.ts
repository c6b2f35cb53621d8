/**
 * Prints what keeping history costs the arena and the sandbox, with their bots playing for 60 s.
 * Two games of one seed take turns, and each stretch of ticks counts
 * with its least time over the rounds.
 *
 * @module
 */
import { type Feature, Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { cpuUsage } from "node:process";
import { arena } from "../examples/arena/game.ts";
import { loadLevel } from "../examples/arena/level.ts";
import { sandbox } from "../examples/sandbox/game.ts";
import { sum } from "./harness.ts";
import { TIMELINE_TARGETS } from "./targets.ts";

const TICKS = 3600;
const STRETCH = 90;
const ROUNDS = Number(Deno.args[0] ?? 4);
/** One between each two snapshots. A first seek reruns all the ticks between them, to check them. */
const SEEK_TICKS = Array.from({ length: TICKS / 90 }, (_, index) => 90 * index + 89);

/** Milliseconds of the process's CPU time, since a busy machine interrupts long jobs more often. */
function timeOf(job: () => void): number {
  const before = cpuUsage();
  job();
  const { user, system } = cpuUsage();
  return (user + system - before.user - before.system) / 1000;
}

/** A hit-stop makes frames without a step. */
function playTo(game: Game, tick: number): void {
  while (game.world.tick < tick) game.step();
}

function measure(name: string, features: Feature[]): void {
  const plain = new Float64Array(TICKS / STRETCH).fill(Infinity);
  const kept = plain.slice();
  const seeks = new Float64Array(SEEK_TICKS.length).fill(Infinity);
  let forward = Infinity;
  let bytes = 0;
  for (let round = 0; round < ROUNDS; round++) {
    using plainGame = Game.boot({ features, seed: 1 });
    using keptGame = Game.boot({ features, seed: 1 });
    const timeline = keptGame.keepHistory({ seconds: 60 });
    const turns = [[plainGame, plain], [keptGame, kept]] as const;
    for (let stretch = 0; stretch < plain.length; stretch++) {
      for (const [game, times] of stretch % 2 === 0 ? turns : turns.toReversed()) {
        times[stretch] = Math.min(
          times[stretch],
          timeOf(() => playTo(game, STRETCH * (stretch + 1))),
        );
      }
    }
    bytes = timeline.bytes;
    SEEK_TICKS.forEach((tick, index) => {
      seeks[index] = Math.min(seeks[index], timeOf(() => timeline.seek(tick)));
    });
    timeline.seek(1850);
    for (let tick = 1851; tick < 1860; tick++) {
      forward = Math.min(forward, timeOf(() => timeline.seek(tick)));
    }
    timeline.seek(TICKS);
    if (keptGame.digest() !== plainGame.digest()) throw new Error(`History changed the ${name}`);
  }
  const tickTime = sum(plain) / TICKS;
  const ratios = {
    "a tick with history against one without": sum(kept) / sum(plain),
    "the slowest seek, in ticks": Math.max(...seeks) / tickTime,
  };
  console.log(`${name}: a tick takes ${tickTime.toFixed(3)} ms, and 60 s take ${bytes} bytes`);
  console.log(`  a seek one tick forwards, in ticks: ${(forward / tickTime).toFixed(0)}`);
  for (const [row, ratio] of Object.entries(ratios)) {
    const target = TIMELINE_TARGETS[row as keyof typeof ratios];
    console.log(`  ${row}: ${ratio.toFixed(2)} (at most ${target})`);
  }
}

if (import.meta.main) {
  const rapier = await loadRapier();
  const level = await loadLevel(new URL("../examples/arena/", import.meta.url).href);
  measure("arena", arena({ rapier, level, bot: true }));
  measure("sandbox", sandbox({ rapier, bot: true }));
}

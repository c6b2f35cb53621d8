import type { Entity } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { Creep, installCreeps, Slowed } from "../../examples/tower_defense/creeps.ts";
import {
  CreepChilled,
  CreepEscaped,
  CreepHit,
  CreepKilled,
  WavesEnded,
  WaveStarted,
} from "../../examples/tower_defense/events.ts";
import { bootAlone, record, waveOf } from "./fixtures.ts";

function firstCreep(game: TestGame): Entity {
  game.pumpFixed(1);
  return game.world.query(Creep).single();
}

Deno.test("a wave waits out its delay, and then spawns a creep each interval", () => {
  using game = bootAlone(installCreeps, { waves: [waveOf("grunt", 3, { delay: 1 })] });
  const ticks = [1, 2, 3].map((count) => {
    game.pumpUntil((world) => world.query(Creep).count() === count);
    return game.world.tick;
  });
  assertEquals(ticks, [60, 90, 120]);
});

Deno.test("each wave, and the end, waits for the path to clear", () => {
  using game = bootAlone(installCreeps, { waves: [waveOf("grunt"), waveOf("grunt")] });
  const first = firstCreep(game);
  assertEquals(game.world.events(WaveStarted), [new WaveStarted(1)]);
  assertEquals(record(game, WaveStarted, 99), []);

  game.send(new CreepHit(first, 10));
  assertEquals(record(game, WaveStarted, 2), [[102, new WaveStarted(2)]]);
  assertEquals(record(game, WavesEnded, 98), []);

  game.send(new CreepHit(game.world.query(Creep).single(), 10));
  assertEquals(record(game, WavesEnded, 100), [[202, new WavesEnded()]]);
});

Deno.test("a creep rounds a corner without losing ground, and faces its way", () => {
  using game = bootAlone(installCreeps);
  const creep = game.world.get(firstCreep(game), Creep);
  assertAlmostEquals(creep.forwardX, 1);
  game.pumpFixed(179);
  assertAlmostEquals(creep.x, 5);
  assertAlmostEquals(creep.z, 1);
  assertAlmostEquals(creep.travelled, 6);
  assertAlmostEquals(creep.forwardZ, 1);
});

Deno.test("a creep that reaches the end escapes with its kind's lives", () => {
  const path = [{ x: 0, z: 0 }, { x: 1.01, z: 0 }];
  using game = bootAlone(installCreeps, { path, waves: [waveOf("brute")] });
  assertEquals(record(game, CreepEscaped, 100), [[61, new CreepEscaped(2)]]);
  assertEquals(game.world.query(Creep).count(), 0);
});

Deno.test("toughness multiplies health, and armor stops all but a fifth of a hit", () => {
  using game = bootAlone(installCreeps, { waves: [waveOf("brute", 1, { toughness: 2 })] });
  const brute = firstCreep(game);
  const healths = [10, 2.5].map((damage) => {
    game.send(new CreepHit(brute, damage));
    game.pumpFixed(1);
    return game.world.get(brute, Creep).health;
  });
  assertEquals(healths, [94, 93.5]);
});

Deno.test("two deadly hits in one step are one kill, and a late chill is harmless", () => {
  using game = bootAlone(installCreeps);
  const grunt = firstCreep(game);
  game.send(new CreepHit(grunt, 10));
  game.send(new CreepHit(grunt, 10));
  game.send(new CreepChilled(grunt, 0.5, 1));
  assertEquals(record(game, CreepKilled, 5), [[2, new CreepKilled(5)]]);
  assertFalse(game.world.isAlive(grunt));
});

Deno.test("a chill slows a creep until it wears off, and another renews it", () => {
  using game = bootAlone(installCreeps);
  const grunt = firstCreep(game);
  const creep = game.world.get(grunt, Creep);
  game.send(new CreepChilled(grunt, 0.5, 1));
  game.pumpFixed(1);
  const before = creep.travelled;
  game.pumpFixed(30);
  assertAlmostEquals(creep.travelled - before, 0.5);

  game.send(new CreepChilled(grunt, 0.5, 1));
  game.pumpFixed(60); // the second starts after the step that adds it
  assert(game.world.has(grunt, Slowed));
  game.pumpFixed(1);
  assertFalse(game.world.has(grunt, Slowed));
});

Deno.test("a weak chill never replaces a strong one", () => {
  using game = bootAlone(installCreeps);
  const grunt = firstCreep(game);
  game.send(new CreepChilled(grunt, 0.25, 1));
  for (let step = 0; step < 2; step++) {
    game.send(new CreepChilled(grunt, 0.75, 1));
    game.pumpFixed(1);
    assertEquals(game.world.get(grunt, Slowed).speedFactor, 0.25);
  }
});

import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Dodged, Hit } from "../../examples/arena/events.ts";
import { Fighter, Foe, Hero, Limb } from "../../examples/arena/fighter.ts";
import { Action, SKILLS } from "../../examples/arena/shared.ts";
import { duel } from "./fixtures.ts";

const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** The ticks of a roll, from 0, in which a giant's strike passes through the hero. It hits in all others. */
function dodgedTicks(prepare = (_hero: Fighter) => {}): number[] {
  using arena = duel();
  const { game, world, hero } = arena;
  const hits = game.collect(Hit);
  const dodges = game.collect(Dodged);
  prepare(arena.fighter);
  const start = game.snapshot();
  return range(0, 29).filter((tick) => {
    game.restore(start);
    arena.tap("roll");
    game.pumpFixed(tick);
    world.get(arena.foeAt(2.5, 0, "giant"), Fighter).stance.go("strike");
    game.pumpFixed(1);
    const isDodged = dodges.splice(0).length === 1;
    assertEquals(
      [hits.splice(0).length, world.get(hero, Fighter).health],
      isDodged ? [0, 100] : [1, 70],
    );
    return isDodged;
  });
}

Deno.test("a roll is invulnerable from its tick 2 to its tick 17, and with Phantom to 23", () => {
  assertEquals(dodgedTicks(), range(2, 17));
  assertEquals(dodgedTicks(SKILLS.find(({ name }) => name === "Phantom")!.apply), range(2, 23));
});

Deno.test("each stance lasts its ticks", () => {
  using arena = duel();
  const lengths = (action: "strike" | "roll") => {
    arena.tap(action);
    const stances = range(1, 30).map(() => (arena.game.pumpFixed(1), arena.fighter.stance.current));
    return Object.entries(Object.groupBy(stances, String)).map(([name, { length }]) =>
      `${name} ${length}`
    ).join(", ");
  };
  assertEquals(lengths("strike"), "windup 7, strike 5, recover 13, ready 5");
  assertEquals(lengths("roll"), "roll 28, ready 2");
});

Deno.test("a press is kept for 12 ticks, and a roll cuts a recovery short", () => {
  for (const [early, stance] of [[12, "windup"], [13, "ready"]] as const) {
    using arena = duel();
    arena.tap("roll");
    arena.game.pumpFixed(28 - early);
    arena.tap("strike");
    arena.game.pumpFixed(early + 1);
    assertEquals(arena.fighter.stance.current, stance);
  }
  using arena = duel();
  arena.tap("strike");
  arena.game.pumpFixed(8);
  arena.tap("roll");
  assertEquals(arena.game.pumpUntil(() => arena.fighter.stance.current === "roll"), 5);
});

Deno.test("a hit lands once, stops the game for 3 frames, and staggers a raider but no giant", () => {
  for (
    const [kind, health, stance] of [["raider", 35, "stagger"], ["giant", 300, "ready"]] as const
  ) {
    using arena = duel();
    const { game, world } = arena;
    const foe = world.get(arena.foeAt(0, -1.4, kind), Fighter);
    arena.tap("strike");
    assertEquals(game.pumpUntil(() => foe.health < foe.maxHealth), 8);
    const { tick } = world;
    assertEquals(game.pumpUntil(() => world.tick > tick), 3 + 1);
    game.pumpFixed(10);
    assertEquals([foe.health, foe.stance.current], [health, stance]);
  }
});

Deno.test("a strike misses a foe behind, unless it is a whirlwind", () => {
  for (const arc of [0.3, -1]) {
    using arena = duel();
    const foes = [-1.2, 1.3].map((dz) => arena.world.get(arena.foeAt(0, dz), Fighter));
    arena.fighter.arc = arc;
    arena.tap("strike");
    arena.game.pumpFixed(14);
    assertEquals(foes.map(({ health }) => health), [35, arc < 0 ? 35 : 55]);
  }
});

Deno.test("a lock takes the nearest foe, faces it while walking, moves on, and lets go", () => {
  using arena = duel();
  const { game, world, hero } = arena;
  const far = arena.foeAt(0, -6);
  const near = arena.foeAt(3, 0);
  arena.tap("lock");
  world.axes(Action).setValue("moveX", -1);
  game.pumpFixed(20);
  assertEquals(world.single(Hero).target, near);
  assertAlmostEquals(world.get(hero, Transform).forwardX, 1, 0.01);
  world.despawn(near);
  game.pumpFixed(1);
  assertEquals(world.single(Hero).target, far);
  arena.tap("lock");
  game.pumpFixed(20);
  assertEquals(world.single(Hero).target, undefined);
  assertAlmostEquals(world.get(hero, Transform).forwardX, -1, 0.01);
});

Deno.test("no more than two foes wind up at once", () => {
  using arena = duel();
  for (const step of range(0, 5)) arena.foeAt(1.5 * Math.sin(step), 1.5 * Math.cos(step));
  arena.world.query(Foe).each((_entity, foe) => foe.restSeconds = 0);
  const counts = range(1, 100).map(() => {
    arena.game.pumpFixed(1);
    return arena.world.query(Foe).entities().filter((foe) =>
      arena.world.get(foe, Fighter).stance.current === "windup"
    ).length;
  });
  assertEquals(Math.max(...counts), 2);
});

Deno.test("a beaten foe falls away as a ragdoll, lies on the sand, and is cleared with nothing left", () => {
  for (const kind of ["raider", "giant"] as const) {
    using arena = duel();
    const { game, world } = arena;
    const counts = world.resource(Physics).counts();
    const foe = arena.foeAt(0, -1.5, kind);
    const { z } = world.copy(foe, Transform);
    world.get(foe, Fighter).health = 1;
    arena.tap("strike");
    game.pumpFixed(240);
    assertEquals([world.query(Limb).count(), world.resource(Physics).counts().joints], [10, 9]);
    world.query(Limb, Transform).each((_entity, { bone }, at) => {
      assert(at.y > 0 && at.y < (kind === "giant" ? 1.4 : 0.65), `${bone} is at ${at.y}`);
      if (bone === "head") assert(at.z < z - 1);
    });
    game.pumpFixed(130);
    assertEquals(world.resource(Physics).counts(), counts);
  }
});

Deno.test("the level's walls hold the hero in", () => {
  using arena = duel();
  arena.world.axes(Action).setValue("moveZ", 1);
  arena.game.pumpFixed(180);
  assertAlmostEquals(arena.world.get(arena.hero, Transform).z, 10.5 - 0.35, 0.05);
});

import { assertEquals } from "@std/assert";
import { type Bundle, type Entity, type Feature, Game, rowOf, Schedules } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { installTransforms } from "./install_transforms.ts";
import { markMoved, Static } from "./static.ts";
import { WorldTransform } from "./world_transform.ts";

function boot(...features: Feature[]) {
  const game = Game.boot({ features: [...features, installTransforms()] });
  const { world } = game;
  return { game, world, xOf: (entity: Entity) => world.get(entity, WorldTransform).worldX };
}

for (const schedule of ["startup", "fixedUpdate", "update"] as const) {
  for (const transient of [false, true]) {
    const kind = transient ? "transient" : "simulation";
    Deno.test(`a ${kind} spawn in ${schedule} is in place for the very next system`, () => {
      let child: Entity;
      const seen: number[] = [];
      const { game } = boot((game) =>
        game.addSystem(Schedules[schedule], (world) => {
          const parent = world.spawn([Transform({ x: 10, scaleX: 2 })]);
          child = world.spawn([WorldTransform, Transform({ x: 1 })], { parent, transient });
        }).addSystem(Schedules[schedule], (world) => {
          seen.push(world.get(child, WorldTransform).worldX);
        })
      );
      game.step();
      assertEquals(seen, [12]);
    });
  }
}

Deno.test("a spawn sees where its parent is now, and follows it back", () => {
  const { game, world, xOf } = boot();
  const parent = world.spawn([Transform, WorldTransform]);
  game.step();
  world.get(parent, Transform).x = 5;
  const children = [[], [Static]].map((extra) => world.spawn([WorldTransform, extra], { parent }));
  assertEquals(children.map(xOf), [5, 5]);
  world.get(parent, Transform).x = 0;
  game.step();
  assertEquals(children.map(xOf), [0, 0]);
});

Deno.test("a raw write to any one column is noticed", () => {
  const { game, world } = boot();
  const entity = world.spawn([Transform, WorldTransform]);
  const fields = ["x", "y", "z", "qx", "qy", "qz", "qw", "scaleX", "scaleY", "scaleZ"] as const;
  for (const field of fields) {
    game.step(2);
    world.columns(Transform)[field][rowOf(entity)] = 0.5;
    game.step();
    assertEquals(
      Object.values(world.copy(entity, WorldTransform)),
      Object.values(world.copy(entity, Transform)),
    );
  }
});

Deno.test("what did not change is not written again", () => {
  const { game, world, xOf } = boot();
  const entity = world.spawn([Transform, WorldTransform]);
  game.step();
  world.get(entity, WorldTransform).worldX = 99;
  game.step();
  assertEquals(xOf(entity), 99);
});

Deno.test("a frame without a step composes transient entities alone", () => {
  const { game, world, xOf } = boot();
  const both = [false, true].map((transient) =>
    world.spawn([Transform, WorldTransform], { transient })
  );
  for (const entity of both) world.get(entity, Transform).x = 1;
  game.frame(0);
  assertEquals(both.map(xOf), [0, 1]);
});

Deno.test("a NaN reaches the descendants, and goes when it is mended", () => {
  const { game, world, xOf } = boot();
  const parent = world.spawn([Transform, WorldTransform]);
  const children = [[], [Static]].map((extra) =>
    world.spawn([Transform({ x: 1 }), WorldTransform, extra], { parent })
  );
  for (const x of [NaN, NaN, 2]) {
    world.get(parent, Transform).x = x;
    game.step();
    assertEquals(children.map(xOf), [x + 1, x + 1]);
  }
});

const DEPTH = 100_000;
const LINKS: Record<string, Bundle> = {
  dynamic: [WorldTransform],
  static: [WorldTransform, Static],
  "Transform-only": [],
};

for (const [name, extra] of Object.entries(LINKS)) {
  for (const order of ["root", "tip"]) {
    Deno.test(`a chain of 100,000 ${name} links is composed, with the ${order} in row 0`, () => {
      const { game, world, xOf } = boot();
      const chain = Array.from({ length: DEPTH }, () => world.spawn([Transform({ x: 1 }), extra]));
      if (order === "tip") chain.reverse();
      for (let at = 1; at < DEPTH; at++) world.setParent(chain[at], chain[at - 1]);
      const [root] = chain;
      const tip = chain[DEPTH - 1];
      world.add(tip, WorldTransform);
      game.step();
      assertEquals(xOf(tip), DEPTH);
      world.get(root, Transform).x += 5;
      markMoved(world, root);
      game.step();
      assertEquals(xOf(tip), DEPTH + 5);
    });
  }
}

Deno.test("a chain of 100,000 is right as it is spawned, and can be despawned", () => {
  const { game, world, xOf } = boot();
  const parts = [Transform({ x: 1 }), WorldTransform];
  const root = world.spawn(parts);
  let tip = root;
  for (let depth = 1; depth < DEPTH; depth++) tip = world.spawn(parts, { parent: tip });
  assertEquals(xOf(tip), DEPTH);
  world.despawn(root);
  game.step();
  assertEquals(world.query(WorldTransform).count(), 0);
});

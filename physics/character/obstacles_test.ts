import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { assertNear, Scene } from "../fixtures_test.ts";
import { Character, Collider } from "../mod.ts";

const FEET = 0.02;

Deno.test("it steps up while it presses into a wall, at any pace and however the two are turned", () => {
  for (const yaw of [0, 0.7, 2, -2.6]) {
    for (const slant of [0, 0.5, -0.5]) {
      for (const [along, into] of [[2, 3], [0.4, 4], [0.3, 0.2], [8, 8], [3, 0.01]]) {
        using scene = new Scene();
        scene.floor();
        const { world } = scene;
        const parent = world.spawn([Transform.from({ yaw })]);
        const cos = Math.cos(yaw);
        const sin = Math.sin(yaw);
        world.spawn([Transform({ y: 1.5, z: 1.5 }), Collider.box(40, 3, 1)], { parent });
        const slab = Collider.box(12, 0.25, 20, { position: [6, 0.125, 0] });
        world.spawn([Transform.from({ x: 2, z: 1, yaw: slant }), slab], { parent });
        const hero = scene.spawn([0.68 * sin, 0, 0.68 * cos], new Character());
        world.get(hero, Character).walk(along * cos + into * sin, into * cos - along * sin);
        scene.game.step(Math.round(240 / along));
        const [x, y, z] = scene.positionOf(hero);
        const label = `${[yaw, slant, along, into]}`;
        assertAlmostEquals(y, 0.25 + FEET, 0.01, label);
        assertAlmostEquals(x * cos - z * sin, 4, 0.4, label);
      }
    }
  }
});

Deno.test("a roof that is too low never presses it into the floor, and it walks out", () => {
  for (const headroom of [0.9, 1.2, 1.7, 1.79, 1.81, 1.83, 1.9]) {
    for (const thickness of [0.05, 1]) {
      using scene = new Scene();
      scene.spawn([0, -thickness / 2, 0], Collider.box(40, thickness, 40));
      scene.spawn([0, headroom + 1, 0], Collider.box(6, 2, 6));
      const hero = scene.spawn([0, FEET, 0], new Character());
      const character = scene.world.get(hero, Character);
      const label = `${[headroom, thickness]}`;
      for (let step = 0; step < 60; step++) {
        character.launch(5);
        scene.game.step();
        const [, y] = scene.positionOf(hero);
        assert(y > -0.005 && y < 0.1, `at ${label}, y is ${y}`);
      }
      if (headroom < 1.75) assert(character.isCrushed, label);
      character.walk(4, 0);
      scene.game.step(90);
      const [x, y] = scene.positionOf(hero);
      assert(x > 5.9, label);
      assertAlmostEquals(y, FEET, 0.005);
      assertFalse(character.isCrushed);
    }
  }
});

Deno.test("it leaves a heap of fixed boxes by the nearest side, and is crushed in one too large", () => {
  for (const half of [2, 10]) {
    using scene = new Scene();
    scene.floor();
    const hero = scene.spawn([0.5, FEET, 0], new Character());
    for (let x = -half; x < half; x++) scene.spawn([x + 0.5, 10, 0], Collider.box(1, 20, 30));
    scene.game.step(10);
    assertNear(scene.positionOf(hero), [half === 2 ? 2.35 : 0.5, FEET, 0], 0.1);
    assertEquals(scene.world.get(hero, Character).isCrushed, half === 10);
  }
});

Deno.test("in a crowd that presses together, none overlaps another or leaves the floor", () => {
  using scene = new Scene();
  scene.floor();
  const crowd = Array.from(
    { length: 64 },
    (_, index) => scene.spawn([index % 8 - 3.4, 0, (index >> 3) - 3.6], new Character()),
  );
  for (let step = 0; step < 200; step++) {
    for (const entity of crowd) {
      const [x, , z] = scene.positionOf(entity);
      scene.world.get(entity, Character).walk(-2 * x, -2 * z);
    }
    scene.game.step();
  }
  const places = crowd.map((entity) => scene.positionOf(entity));
  places.forEach(([x, y, z], index) => {
    assertAlmostEquals(y, FEET, 0.005);
    assert(Math.hypot(x, z) < 3.2, "it has come to the middle");
    for (const other of places.slice(0, index)) {
      assert(Math.hypot(x - other[0], z - other[2]) > 0.599);
    }
  });
});

Deno.test("many that start on one spot part, and are crushed only where there is no room", () => {
  for (const isShutIn of [false, true]) {
    using scene = new Scene();
    scene.floor();
    for (const side of isShutIn ? [-1, 1] : []) {
      scene.spawn([side, 2, 0], Collider.box(1, 4, 3));
      scene.spawn([0, 2, side], Collider.box(3, 4, 1));
    }
    const crowd = Array.from({ length: 24 }, () => scene.spawn([0, 0, 0], new Character()));
    for (let step = 0; step < 5; step++) {
      scene.game.step();
      assertEquals(
        crowd.some((entity) => scene.world.get(entity, Character).isCrushed),
        isShutIn,
      );
    }
    const places = crowd.map((entity) => scene.positionOf(entity));
    places.forEach(([x, , z], index) => {
      if (isShutIn) {
        return assert(Math.max(Math.abs(x), Math.abs(z)) < 0.22, "it is between the walls");
      }
      for (const other of places.slice(0, index)) {
        assert(Math.hypot(x - other[0], z - other[2]) > 0.599);
      }
    });
  }
});

Deno.test("it stands at the very centre of a long floor", () => {
  for (const [length, width] of [[700, 20], [800, 10], [900, 50]]) {
    using scene = new Scene();
    scene.spawn([0, -0.5, 0], Collider.box(length, 1, width));
    const hero = scene.spawn([0, FEET, 0], new Character());
    for (let step = 0; step < 30; step++) {
      scene.game.step();
      assertNear(scene.positionOf(hero), [0, FEET, 0], 0.005);
    }
  }
});

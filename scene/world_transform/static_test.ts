import { assertEquals, assertThrows } from "@std/assert";
import { type Entity, Game } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { StaticAnchors } from "./anchors.ts";
import { installTransforms } from "./install_transforms.ts";
import { markMoved, Static } from "./static.ts";
import { TransformCache } from "./transform_cache.ts";
import { WorldTransform } from "./world_transform.ts";

const PARENTS = {
  "a dynamic parent": [Transform, WorldTransform],
  "a static parent": [Transform, WorldTransform, Static],
  "a parent without a WorldTransform": [Transform],
};

for (const [name, parts] of Object.entries(PARENTS)) {
  for (const transient of [false, true]) {
    const kind = transient ? "transient" : "simulation";
    Deno.test(`a Static ${kind} entity under ${name} waits for a mark or a move`, () => {
      const game = Game.boot({ features: [installTransforms()] });
      const { world } = game;
      const parent = world.spawn(parts);
      const wall = world.spawn([Transform, WorldTransform, Static], { parent, transient });
      const xAfterSteps = (): number => {
        game.step(2);
        return world.get(wall, WorldTransform).worldX;
      };
      assertEquals(xAfterSteps(), 0);
      world.get(wall, Transform).x = 1;
      assertEquals(xAfterSteps(), 0);
      world.resource(TransformCache).invalidate();
      markMoved(world, parent);
      assertEquals(xAfterSteps(), 0, "a parent that is composed to the same place has not moved");
      markMoved(world, wall);
      assertEquals(xAfterSteps(), 1);
      world.get(wall, Transform).x = 2;
      assertEquals(xAfterSteps(), 1, "a mark is used up");
      world.get(parent, Transform).x = 10;
      markMoved(world, parent);
      assertEquals(xAfterSteps(), 12);
      world.get(wall, Transform).x = 3;
      world.remove(wall, Static);
      assertEquals(xAfterSteps(), 13);
    });
  }
}

Deno.test("the pose of a despawned parent is not kept", () => {
  const game = Game.boot({ features: [installTransforms()] });
  const { world } = game;
  const parent = world.spawn([Transform]);
  const { poses } = world.resource(StaticAnchors);
  world.spawn([WorldTransform, Static], { parent });
  game.step();
  assertEquals([...poses.keys()], [parent]);
  world.despawn(parent);
  game.step();
  assertEquals(poses.size, 0);
});

Deno.test("marking a despawned entity leaves the next in its slot alone", () => {
  const game = Game.boot({ features: [installTransforms()] });
  const { world } = game;
  const gone = world.spawn([Transform]);
  world.despawn(gone);
  const wall = world.spawn([Transform, WorldTransform, Static]);
  game.step();
  world.get(wall, Transform).x = 1;
  markMoved(world, gone);
  game.step();
  assertEquals(world.get(wall, WorldTransform).worldX, 0);
});

Deno.test("markMoved refuses what is no entity", () => {
  const mark = () => markMoved(Game.boot().world, undefined as unknown as Entity);
  assertThrows(mark, RangeError, "Cannot mark as moved: entity must be an entity");
});

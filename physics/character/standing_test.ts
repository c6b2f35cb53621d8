import { Game } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import { Character, Collider, installPhysics, loadRapier, RigidBody } from "../mod.ts";

const features = [installPhysics({ rapier: await loadRapier() })];

function stand(game: Game) {
  game.world.spawn([Transform({ x: 30, y: 21.5, z: 30 }), Collider.box(16, 1, 16)]);
  const hero = game.world.spawn([Transform({ x: 32.5, y: 22.3, z: 32.5 }), new Character()]);
  game.step(60);
  return () => game.world.copy(hero, Transform);
}

Deno.test("a character that stands still does not move by a bit", () => {
  using game = Game.boot({ features });
  const pose = stand(game);
  const start = pose();
  for (let tick = 0; tick < 20; tick++) {
    game.step();
    assertEquals(pose(), start);
  }
});

for (const shoves of [true, false]) {
  Deno.test(`a kinematic body with shoves: ${shoves} ${shoves ? "moves" : "leaves"} a character`, () => {
    using game = Game.boot({ features });
    const pose = stand(game);
    const at = Transform({ x: 33.2, y: 23, z: 32.5 });
    game.world.spawn([at, RigidBody.kinematic({ shoves }), Collider.box(1, 1, 1)]);
    game.step(5);
    assertEquals(pose().x < 32.5, shoves);
  });
}

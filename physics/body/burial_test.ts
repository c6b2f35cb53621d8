import { assertNear, Scene } from "../fixtures_test.ts";
import { Collider, RigidBody } from "../mod.ts";

Deno.test("a crate gets out of a fixed box on the floor, whichever of the two came last", () => {
  for (const size of [1, 4, 12]) {
    for (const route of ["box spawned", "box teleported", "crate spawned"]) {
      using scene = new Scene();
      scene.floor();
      const spawnCrate = () =>
        scene.spawn([0.1, 0.25, 0], RigidBody.dynamic(), Collider.box(0.5, 0.5, 0.5));
      const spawnBox = (x: number) => scene.spawn([x, size / 2, 0], Collider.box(size, size, size));
      const first = route === "crate spawned" ? spawnBox(0) : spawnCrate();
      const spare = spawnBox(30);
      scene.game.step(200);
      const crate = route === "crate spawned" ? spawnCrate() : first;
      if (route === "box spawned") spawnBox(0);
      if (route === "box teleported") scene.physics.teleport(spare, [0, size / 2, 0]);
      scene.game.step(60);
      assertNear(scene.positionOf(crate), [size / 2 + 0.3, 0.25, 0], 0.1);
    }
  }
});

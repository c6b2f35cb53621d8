import { Game } from "@basalt/core";
import { assertAlmostEquals, assertThrows } from "@std/assert";
import { placeInWorld, Transform, worldPoseOf } from "../mod.ts";

Deno.test("placeInWorld undoes a turned, scaled or mirrored ancestry", () => {
  const { world } = Game.boot();
  const wanted = worldPoseOf(
    world,
    world.spawn([Transform.from({ x: 3, y: -2, z: 7, yaw: 1, pitch: 0.4 })]),
  );
  for (const scaleX of [1, 2, -3]) {
    const root = world.spawn([Transform.from({ x: 1, z: 4, roll: 0.7, scaleX })]);
    const parent = world.spawn([Transform.from({ y: 5, yaw: -2, scale: 0.5 })], { parent: root });
    const child = world.spawn([Transform], { parent });
    placeInWorld(world, child, wanted);
    for (const field of ["x", "y", "z", "qx", "qy", "qz", "qw"] as const) {
      assertAlmostEquals(worldPoseOf(world, child)[field], wanted[field], 1e-12);
    }
  }
  assertThrows(() => worldPoseOf(world, world.spawn()), Error, "Cannot get Transform");
});

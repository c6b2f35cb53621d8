// Checks that cost depends on what happens, and not on the size of the world. Each peer is the same
// work in a world that is smaller or has less movement.
import { Game } from "@basalt/core";
import {
  Character,
  Collider,
  installPhysics,
  loadRapier,
  Physics,
  RigidBody,
} from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const rapier = await loadRapier();

/** Digs a block or puts it back, steps and saves, beside one character. */
function digAndSave(metres: number): BenchCase {
  const chunks = metres / 16;
  const terrain = { seed: 7 };
  const game = warmGame([
    installVoxels(() => new VoxelWorld({ chunksX: chunks, chunksY: 2, chunksZ: chunks, terrain })),
    installPhysics({ rapier }),
    installVoxelCollision(),
  ]);
  const { world } = game;
  const blocks = world.resource(VoxelWorld);
  world.spawn([Transform({ x: 20.5, y: blocks.heightAt(20, 20), z: 20.5 }), new Character()]);
  let done = 0;
  return {
    run(): void {
      const isDug = blocks.edit(22, 1, 20, blocks.isSolid(22, 1, 20) ? "empty" : "stone");
      game.step();
      done += Number(isDug && game.save().length > 0);
    },
    checksum: () => done,
  };
}

/** Spawns 1,500 characters on a floor and steps once, in one game or shared among several. */
function firstStep(games: number): BenchCase {
  let grounded = 0;
  function play(count: number): void {
    const game = Game.boot({ features: [installPhysics({ rapier })] });
    const { world } = game;
    world.spawn([Transform({ y: -0.5 }), Collider.box(400, 1, 400)]);
    world.spawnMany(count, (index) => [
      Transform({ x: 2 * (index % 40), z: 2 * Math.floor(index / 40) }),
      new Character(),
    ]);
    game.step();
    world.query(Character).each((_entity, character) => grounded += Number(character.isGrounded));
    game.dispose();
  }
  return {
    run(): void {
      for (let game = 0; game < games; game++) play(1500 / games);
    },
    checksum: () => grounded,
    isSlow: true,
  };
}

/** Casts 100 rays down at 3,000 kinematic boxes, whose `Transform`s have been written since the last step, or not. */
function rays(shift: number): BenchCase {
  const game = warmGame([installPhysics({ rapier })]);
  const { world } = game;
  const placeOf = (index: number): { x: number; z: number } => ({
    x: 4 * (index % 60),
    z: 4 * Math.floor(index / 60),
  });
  const boxes = world.spawnMany(3000, (index) => [
    Transform(placeOf(index)),
    RigidBody.kinematic(),
    Collider.box(1, 1, 1),
  ]);
  game.step(2);
  for (const box of boxes) world.get(box, Transform).x += shift;
  const physics = world.resource(Physics);
  const hits: number[] = [];
  return {
    run(): void {
      for (let ray = 0; ray < 100; ray++) {
        const { x, z } = placeOf(29 * ray);
        hits[ray] = Number(
          physics.raycast([x + shift, 9, z], [0, -1, 0])?.entity === boxes[29 * ray],
        );
      }
    },
    checksum: () => sum(hits),
  };
}

compare("dig, step and save at 1024 m", (runs) => runs, {
  basalt: digAndSave(1024),
  "at 64 m": digAndSave(64),
});
compare("first step of 1500 characters", (runs) => 1500 * runs, {
  basalt: firstStep(1),
  "10 games of 150": firstStep(10),
});
compare("100 rays, 3000 kinematic bodies moved", () => 100, { basalt: rays(2), still: rays(0) });

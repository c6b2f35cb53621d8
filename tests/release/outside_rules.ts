/** The rules of outside_game.ts. They come from `@basalt/engine`, which must share the others' types. */
import {
  Collider,
  type Feature,
  Game,
  installPhysics,
  installVoxelCollision,
  installVoxels,
  loadRapier,
  RigidBody,
  Schedules,
  tag,
  Transform,
  VoxelWorld,
  type World,
} from "@basalt/engine";

export const Crate = tag("Crate");
export const STEPS = 240;
const rapier = await loadRapier();

function makeHills(): VoxelWorld {
  return new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, terrain: { seed: 7 } });
}

function dropCrates(world: World): void {
  for (const x of [4.5, 8.5, 12.5]) {
    const at = Transform({ x, y: 16, z: Math.floor(world.random.range(4, 12)) + 0.5 });
    world.spawn([Crate, at, RigidBody.dynamic(), Collider.box(0.9, 0.9, 0.9)]);
  }
}

export function boot(seed: number, looks: Feature[] = []): Game {
  const crates: Feature = (game) => game.addSystem(Schedules.startup, dropCrates);
  const ground = [installVoxels(makeHills), installPhysics({ rapier }), installVoxelCollision()];
  return Game.boot({ features: [...ground, crates, ...looks], seed });
}

/** How high each crate comes to rest. */
export default function play(seed: number): number[] {
  using game = boot(seed);
  game.step(STEPS);
  return game.world.query(Crate).entities().map((crate) => game.world.get(crate, Transform).y);
}

// Each run is one step of many characters. On hills and on a floor they walk back and forth, well
// apart. When pressed together, they all walk towards one point. Bare Rapier only moves the same
// number of kinematic cylinders, which is work that Basalt also needs from it.
import { type Entity, type Feature, Schedules, type World } from "@basalt/core";
import { Character, Collider, installPhysics, loadRapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import * as RAPIER from "@dimforge/rapier3d-compat";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const MIDDLE = 64;
const SPEED = 3;
const SETTLING_STEPS = 240;

const rapier = await loadRapier(RAPIER);

type Ground = "hills" | "level blocks" | "a box";
type Steering = (world: World, entity: Entity, character: Character) => void;

const backAndForth: Steering = ({ tick }, _entity, character) => {
  const sign = tick % 80 < 40 ? 1 : -1;
  character.walk(0.8 * SPEED * sign, 0.6 * SPEED * sign);
};

const toMiddle: Steering = (world, entity, character) => {
  const { x, z } = world.get(entity, Transform);
  const scale = SPEED / Math.max(0.1, Math.hypot(MIDDLE - x, MIDDLE - z));
  character.walk((MIDDLE - x) * scale, (MIDDLE - z) * scale);
};

function placeOf(index: number, count: number, spacing: number): { x: number; z: number } {
  const side = Math.ceil(Math.sqrt(count));
  return {
    x: MIDDLE + 0.4 + spacing * (index % side - side / 2),
    z: MIDDLE + 0.4 + spacing * (Math.floor(index / side) - side / 2),
  };
}

function installGround(ground: Ground): Feature[] {
  if (ground === "a box") {
    const floor = [Transform({ x: MIDDLE, y: 7.5, z: MIDDLE }), Collider.box(128, 1, 128)];
    return [(game) => game.addSystem(Schedules.startup, (world) => void world.spawn(floor))];
  }
  const terrain = ground === "hills" ? { seed: 7 } : { seed: 7, groundHeight: 8, amplitude: 0 };
  return [
    installVoxels(() => new VoxelWorld({ chunksX: 8, chunksY: 2, chunksZ: 8, terrain })),
    installVoxelCollision(),
  ];
}

function basalt(ground: Ground, count: number, spacing: number, steering?: Steering): BenchCase {
  function steer(world: World): void {
    if (!steering) return;
    world.query(Character).each((entity, character) => steering(world, entity, character));
  }
  const game = warmGame([
    installPhysics({ rapier }),
    ...installGround(ground),
    (game) => game.addSystem(Schedules.fixedUpdate, steer),
  ]);
  const { world } = game;
  const y = ground === "hills" ? 24 : 8;
  const crowd = world.spawnMany(count, (index) => [
    Transform({ ...placeOf(index, count, spacing), y }),
    new Character({ stepHeight: ground === "hills" ? 1.05 : 0.35 }),
  ]);
  game.step(SETTLING_STEPS);
  return {
    run: () => game.step(),
    checksum: () => sum(crowd.map((entity) => Number(world.get(entity, Character).isGrounded))),
  };
}

function bare(count: number, speed: number): BenchCase {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const places = Array.from(
    { length: count },
    (_, index) => ({ ...placeOf(index, count, 4), y: 8 }),
  );
  const bodies = places.map(({ x, y, z }) => {
    const desc = RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z);
    const body = world.createRigidBody(desc);
    world.createCollider(RAPIER.ColliderDesc.cylinder(0.9, 0.3), body);
    return body;
  });
  let tick = 0;
  return {
    run(): void {
      const stride = (tick++ % 80 < 40 ? speed : -speed) / 60;
      for (let index = 0; speed > 0 && index < count; index++) {
        places[index].x += stride;
        bodies[index].setNextKinematicTranslation(places[index]);
      }
      world.step();
    },
    checksum: () =>
      sum(
        bodies.map((body, index) =>
          Number(Math.abs(body.translation().x - places[index].x) < 1e-3)
        ),
      ),
  };
}

compare("500 characters standing on hills", () => 500, {
  basalt: basalt("hills", 500, 4),
  "bare Rapier": bare(500, 0),
});
compare("500 characters walking on hills", () => 500, {
  basalt: basalt("hills", 500, 4, backAndForth),
  "bare Rapier": bare(500, SPEED),
});
for (const ground of ["level blocks", "a box"] as const) {
  compare(`200 pressed together on ${ground}`, () => 200, {
    basalt: basalt(ground, 200, 0.8, toMiddle),
    "walking apart": basalt(ground, 200, 4, backAndForth),
  });
}

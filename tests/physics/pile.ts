/**
 * A pile of every kind of body, with joints and a character, on voxels that are being dug. A stored
 * save holds it, so keep its types and systems.
 *
 * @module
 */
import {
  despawnAfter,
  type Entity,
  type Feature,
  type GameBuilder,
  Schedules,
  type World,
} from "@basalt/core";
import {
  Character,
  Collider,
  CollisionStarted,
  installPhysics,
  Joint,
  Physics,
  type Rapier,
  RigidBody,
} from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { installMovement, Transform, Velocity } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";

class Tally {
  collisions = 0;
}

const SHAPES = [
  Collider.box(0.8, 0.6, 1),
  Collider.ball(0.4, { restitution: 0.4 }),
  Collider.capsule(0.25, 1.1),
  Collider.cylinder(0.4, 0.5),
  Collider.hull([[0.5, 0, 0], [0, 0.6, 0], [0, 0, 0.5], [-0.4, -0.3, -0.4]]),
  Collider.compound([Collider.box(1, 0.2, 0.2), Collider.ball(0.3, { position: [0.5, 0, 0] })]),
];

function drop(world: World, y: number, ...parts: object[]): Entity {
  const { random } = world;
  const at = Transform.from({
    x: random.range(14, 18),
    y,
    z: random.range(14, 18),
    yaw: random.next(),
    roll: random.next(),
  });
  return world.spawn([at, RigidBody.dynamic(), random.pick(SHAPES), parts]);
}

function heap(world: World): void {
  for (let index = 0, last: Entity | undefined; index < 40; index++) {
    last = drop(
      world,
      11 + index / 5,
      index % 8 === 7 ? Joint.hinge(last!, { limits: [-1, 1], motor: { velocity: 1 } }) : [],
    );
  }
  world.spawn([Transform({ x: 10, y: 12, z: 16 }), new Character()]);
  world.spawn([
    Transform({ x: 16, y: 9, z: 10 }),
    RigidBody.kinematic(),
    Collider.box(4, 4, 1),
    Velocity({ vz: 1.5 }),
  ]);
  world.spawn([Transform({ x: 16, y: 9, z: 16 }), Collider.ball(2, { sensor: true })]);
}

function stir(world: World): void {
  const physics = world.resource(Physics);
  const { random, tick } = world;
  const character = world.single(Character);
  character.walk(tick % 240 < 120 ? 3 : -2, 0.2);
  if (character.bumps.length > 0) character.jump();
  if (tick % 9 === 0) drop(world, 15, despawnAfter(1));
  const hit = physics.raycast([random.range(14, 18), 30, random.range(14, 18)], [0, -1, 0])!;
  if (physics.isDynamic(hit.entity)) physics.applyForce(hit.entity, [3, 6, 0], hit.point);
}

function dig(world: World): void {
  world.resource(Tally).collisions += world.events(CollisionStarted).length;
  if (world.tick % 17 === 0) {
    world.resource(VoxelWorld).fillSphere([world.random.range(13, 19), 8, 16], 1.2, "empty");
  }
}

function installPile(game: GameBuilder): void {
  game.register({ Tally }).world.insert(new Tally());
  game.addSystem(Schedules.startup, heap).addSystem(Schedules.fixedUpdate, stir).addSystem(
    Schedules.postPhysics,
    dig,
  );
}

export function pile(rapier: Rapier, smooth = false): Feature[] {
  const voxels = installVoxels(() =>
    new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2, terrain: { seed: 2, amplitude: 1.5 } })
  );
  return [
    installPhysics({ rapier }),
    installMovement(),
    voxels,
    installVoxelCollision({ smooth }),
    installPile,
  ];
}

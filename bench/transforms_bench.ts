// Each run moves some of 100,000 nodes along their own x, and updates every world transform. The
// nodes form 1,000 trees of 4 levels, built depth first. All are rotated and offset. The moving 1%
// are spread over all levels in proportion, and their descendants move with them.
import { type Entity, rowOf, Schedules, type World } from "@basalt/core";
import { installTransforms, markMoved, Static, Transform, WorldTransform } from "@basalt/scene";
// @ts-types="@types/three"
import { Object3D, Quaternion, Vector3 } from "three";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const TREES = 1000;
const STEP = 0.25;
/** How many children a node has on each level: 1 + 3 + 12 + 84 nodes to a tree. */
const BRANCHES = [3, 4, 7];

interface Node {
  /** An index into `NODES`, or -1. */
  readonly parent: number;
  readonly x: number;
  readonly yaw: number;
}

const NODES: Node[] = [];
function grow(parent: number, level: number): void {
  const index = NODES.length;
  NODES.push({ parent, x: index % 7, yaw: 0.05 + (index % 11) / 40 });
  for (let child = 0; child < (BRANCHES[level] ?? 0); child++) grow(index, level + 1);
}
for (let tree = 0; tree < TREES; tree++) grow(-1, 0);

const ALL = NODES.map((_, index) => index);
/** One node of each tree, and each place in a tree equally often. */
const FEW = Array.from({ length: TREES }, (_, tree) => tree * 100 + tree * 37 % 100);

/** The sum of every world x. All rotations are about +Y, so plain trigonometry gives it. */
function expected(movers: readonly number[]): (runs: number) => number {
  return (runs) => {
    const moving = new Set(movers);
    const xs: number[] = [];
    const yaws: number[] = [];
    NODES.forEach(({ parent, x, yaw }, index) => {
      const turn = yaws[parent] ?? 0;
      const along = x + (moving.has(index) ? runs * STEP : 0);
      xs.push((xs[parent] ?? 0) + along * Math.cos(turn) + 2 * Math.sin(turn));
      yaws.push(turn + yaw);
    });
    return sum(xs);
  };
}

function basalt(movers: readonly number[], isStatic: boolean): BenchCase {
  const entities: Entity[] = [];
  function spawn(world: World): void {
    for (const { parent, x, yaw } of NODES) {
      const parts = [Transform.from({ x, y: 1, z: 2, yaw }), WorldTransform];
      entities.push(world.spawn(isStatic ? [parts, Static] : parts, { parent: entities[parent] }));
    }
  }
  function move(world: World): void {
    const { x } = world.columns(Transform);
    for (let index = 0; index < moving.length; index++) {
      x[rowOf(moving[index])] += STEP;
      if (isStatic) markMoved(world, moving[index]);
    }
  }
  const game = warmGame([
    installTransforms(),
    (game) => game.addSystem(Schedules.startup, spawn).addSystem(Schedules.fixedUpdate, move),
  ]);
  const moving = movers.map((index) => entities[index]);
  return {
    run: () => game.step(),
    checksum: () => sum(entities.map((entity) => game.world.get(entity, WorldTransform).worldX)),
  };
}

function three(movers: readonly number[], isStatic: boolean): BenchCase {
  // A scene that updated its own matrix would force an update on everything below it.
  const scene = new Object3D();
  const objects: Object3D[] = [];
  const up = new Vector3(0, 1, 0);
  scene.matrixAutoUpdate = false;
  for (const { parent, x, yaw } of NODES) {
    const object = new Object3D();
    object.position.set(x, 1, 2);
    object.quaternion.copy(new Quaternion().setFromAxisAngle(up, yaw));
    object.matrixAutoUpdate = !isStatic;
    object.updateMatrix();
    (objects[parent] ?? scene).add(object);
    objects.push(object);
  }
  const moving = movers.map((index) => objects[index]);
  return {
    run() {
      for (let index = 0; index < moving.length; index++) {
        moving[index].position.x += STEP;
        if (isStatic) moving[index].updateMatrix();
      }
      scene.updateMatrixWorld();
    },
    checksum: () => sum(objects.map((object) => object.matrixWorld.elements[12])),
  };
}

function group(name: string, movers: readonly number[], isStatic: boolean): void {
  compare(name, expected(movers), {
    basalt: basalt(movers, isStatic),
    three: three(movers, isStatic),
  });
}

group("world transforms, all moving", ALL, false);
group("world transforms, 1% moving", FEW, false);
group("world transforms, 1% moving, static", FEW, true);

/**
 * The scene of the "cull" and "whole frame" benchmarks: scattered boxes, about a tenth of them in view.
 *
 * @module
 */
import { every, type Feature, GameRandom, Schedules, type Vec3, type World } from "@basalt/core";
import * as THREE from "@basalt/render/three";
import { Camera, CullState, Renderable, Transform, Velocity } from "@basalt/scene";

export const COUNT = 100_000;
export const HALF_FIELD = 500;
const DT = 1 / 60;
const LENS = { fov: Math.PI / 3, aspect: 16 / 9, near: 0.1, far: 400 };
/** The boxes reverse this often, so that the scene is the same for any number of runs. */
const RUNS_EACH_WAY = 128;

const random = new GameRandom(7);
export const BOXES = Array.from({ length: COUNT }, () => ({
  x: random.range(-HALF_FIELD, HALF_FIELD),
  y: random.range(-20, 20),
  z: random.range(-HALF_FIELD, HALF_FIELD),
  yaw: random.range(-3, 3),
  scale: random.range(0.5, 2),
  vx: random.range(-5, 5),
  vy: random.range(-1, 1),
  vz: random.range(-5, 5),
}));

/**
 * Within this many metres of a frustum plane, a sphere test and a box test with hysteresis can
 * legitimately disagree.
 */
const AMBIGUOUS_MARGIN = 4;

/** How far a point lies outside the frustum of a camera at the origin. Negative inside. */
function distanceOutside(x: number, y: number, z: number): number {
  const top = LENS.fov / 2;
  const side = Math.atan(Math.tan(top) * LENS.aspect);
  return Math.max(
    Math.abs(x) * Math.cos(side) + z * Math.sin(side),
    Math.abs(y) * Math.cos(top) + z * Math.sin(top),
    LENS.near + z,
    -z - LENS.far,
  );
}

/** Whether every library must agree that a box at this point is visible. */
export function isClearlyVisible(x: number, y: number, z: number): boolean {
  return distanceOutside(x, y, z) < -AMBIGUOUS_MARGIN;
}

/** Whether libraries can legitimately disagree about a box at this point. */
export function isAmbiguous(x: number, y: number, z: number): boolean {
  return Math.abs(distanceOutside(x, y, z)) <= AMBIGUOUS_MARGIN;
}

/** Where the boxes are after a few runs. */
export function positionsAfter(runs: number): Vec3[] {
  return BOXES.map(({ x, y, z, vx, vy, vz }) => {
    for (let run = 0; run < runs; run++) [x, y, z] = [x + vx * DT, y + vy * DT, z + vz * DT];
    return [x, y, z];
  });
}

/** The seconds by which a peer moves the boxes in a run: negative on their way back. */
export function stepOfRun(run: number): number {
  return Math.floor(run / RUNS_EACH_WAY) % 2 === 0 ? DT : -DT;
}

/** Spawns the boxes and the camera. Only a simulation camera decides `isActive`. */
export function installBoxes({ decidesActivity }: { decidesActivity: boolean }): Feature {
  function spawn(world: World): void {
    world.spawn([Transform, Camera.perspective(LENS)], { transient: !decidesActivity });
    const crate = Renderable.from({ mesh: "box" });
    world.spawnMany(COUNT, (index) => {
      const { vx, vy, vz, ...pose } = BOXES[index];
      return [Transform.from(pose), Velocity({ vx, vy, vz }), crate, CullState];
    });
  }
  function turnBack(world: World): void {
    const { vx, vy, vz } = world.columns(Velocity);
    for (const row of world.query(Velocity).rows()) {
      vx[row] = -vx[row];
      vy[row] = -vy[row];
      vz[row] = -vz[row];
    }
  }
  return (game) =>
    game.addSystem(Schedules.startup, spawn)
      .addSystem(Schedules.postPhysics, turnBack, { runIf: every(RUNS_EACH_WAY * DT) });
}

export function lensCamera(): THREE.PerspectiveCamera {
  return new THREE.PerspectiveCamera(LENS.fov * 180 / Math.PI, LENS.aspect, LENS.near, LENS.far);
}

export function boxMeshes(): THREE.Mesh[] {
  const geometry = new THREE.BoxGeometry();
  const material = new THREE.MeshBasicMaterial();
  geometry.computeBoundingSphere();
  return BOXES.map(({ x, y, z, yaw, scale }) => {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(x, y, z);
    mesh.rotation.y = yaw;
    mesh.scale.setScalar(scale);
    mesh.updateMatrixWorld();
    return mesh;
  });
}

// Each run moves 100,000 turned and scaled boxes by their velocities, and finds those that one
// perspective camera sees, which is about a tenth. They are scattered, so their order tells nothing.
//
// Basalt's time is a whole `game.step()`: movement, then each box's exact test against the view.
// The view is a transient camera, so that one camera is asked one question, as on three's side.
// three's time is moving each mesh, building the frustum and `intersectsObject`, which tests only
// a sphere. It is spared all matrix updates: the position is written straight into `matrixWorld`.
//
// "basalt, active" has a simulation camera, so it also decides `isActive`, for which three has no
// counterpart. Its reach covers the field, so that every box still moves.
import { every, GameRandom, Schedules, type World } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { Camera, CullState, installMovement, Renderable, Transform, Velocity } from "@basalt/scene";
// @ts-types="@types/three"
import { BoxGeometry, Frustum, Matrix4, Mesh, MeshBasicMaterial, PerspectiveCamera } from "three";
import { compare, type Contender, sum, warmGame } from "./harness.ts";

const COUNT = 100_000, DT = 1 / 60, HALF_FIELD = 500;
const LENS = { fov: Math.PI / 3, aspect: 16 / 9, near: 0.1, far: 400 };
/** The boxes turn back this often, so that any number of runs sees the same crowd. */
const RUNS_EACH_WAY = 128;

const random = new GameRandom(7);
const BOXES = Array.from({ length: COUNT }, () => ({
  x: random.range(-HALF_FIELD, HALF_FIELD),
  y: random.range(-20, 20),
  z: random.range(-HALF_FIELD, HALF_FIELD),
  yaw: random.range(-3, 3),
  scale: random.range(0.5, 2),
  vx: random.range(-5, 5),
  vy: random.range(-1, 1),
  vz: random.range(-5, 5),
}));

/** Within this many metres of a face, a sphere and a box with hysteresis may rightly disagree. */
const DOUBTFUL = 4;

/** How far a point lies outside the frustum of a camera at the origin. Negative inside. */
function distanceOutside(x: number, y: number, z: number): number {
  const top = LENS.fov / 2, side = Math.atan(Math.tan(top) * LENS.aspect);
  return Math.max(
    Math.abs(x) * Math.cos(side) + z * Math.sin(side),
    Math.abs(y) * Math.cos(top) + z * Math.sin(top),
    LENS.near + z,
    -z - LENS.far,
  );
}

/** One box's share of a checksum: where it is, and unless that is doubtful, whether it shows. */
function score(x: number, y: number, z: number, isVisible: boolean): number {
  const counts = isVisible && Math.abs(distanceOutside(x, y, z)) > DOUBTFUL;
  return x + 2 * y + 3 * z + (counts ? 1000 : 0);
}

function expected(runs: number): number {
  return sum(BOXES.map((box) => {
    const time = runs * DT;
    const x = box.x + box.vx * time, y = box.y + box.vy * time, z = box.z + box.vz * time;
    return score(x, y, z, distanceOutside(x, y, z) < 0);
  }));
}

function basalt(decidesActivity: boolean): Contender {
  function spawn(world: World): void {
    world.spawn([Transform, Camera.perspective(LENS)], { transient: !decidesActivity });
    const crate = Renderable.from({ mesh: "crate" });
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
  const game = warmGame([
    installMovement(),
    installCulling({ renderRadiusMultiplier: 1, activeDistance: 2 * HALF_FIELD }),
    (game) =>
      game.addSystem(Schedules.startup, spawn)
        .addSystem(Schedules.postPhysics, turnBack, { runIf: every(RUNS_EACH_WAY * DT) }),
  ]);
  return {
    run: () => game.step(),
    checksum() {
      const { world } = game, { x, y, z } = world.columns(Transform);
      const { isVisible } = world.columns(CullState), rows = world.query(CullState).rows();
      return sum(rows.map((row) => score(x[row], y[row], z[row], isVisible[row] === 1)));
    },
  };
}

function three(): Contender {
  const camera = new PerspectiveCamera(LENS.fov * 180 / Math.PI, LENS.aspect, LENS.near, LENS.far);
  const geometry = new BoxGeometry(), material = new MeshBasicMaterial();
  geometry.computeBoundingSphere();
  const meshes = BOXES.map(({ x, y, z, yaw, scale }) => {
    const mesh = new Mesh(geometry, material);
    mesh.position.set(x, y, z);
    mesh.rotation.y = yaw;
    mesh.scale.setScalar(scale);
    mesh.updateMatrixWorld();
    mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    return mesh;
  });
  const velocities = Float64Array.from(BOXES.flatMap(({ vx, vy, vz }) => [vx, vy, vz]));
  const frustum = new Frustum(), worldToClip = new Matrix4(), isVisible = new Uint8Array(COUNT);
  let runs = 0;
  return {
    run() {
      const dt = Math.floor(runs++ / RUNS_EACH_WAY) % 2 === 0 ? DT : -DT;
      camera.updateMatrixWorld();
      worldToClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      frustum.setFromProjectionMatrix(worldToClip);
      for (let index = 0; index < COUNT; index++) {
        const mesh = meshes[index], { elements } = mesh.matrixWorld;
        elements[12] += velocities[3 * index] * dt;
        elements[13] += velocities[3 * index + 1] * dt;
        elements[14] += velocities[3 * index + 2] * dt;
        isVisible[index] = frustum.intersectsObject(mesh) ? 1 : 0;
      }
    },
    checksum: () =>
      sum(
        meshes.map(({ matrixWorld: { elements } }, index) =>
          score(elements[12], elements[13], elements[14], isVisible[index] === 1)
        ),
      ),
  };
}

compare("cull 100k moving", expected, {
  basalt: basalt(false),
  three: three(),
  "basalt, active": basalt(true),
});

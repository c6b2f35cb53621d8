// Each run moves 100,000 rotated and scaled boxes by their velocities, and finds those that one
// perspective camera sees, which is about a tenth. They are scattered, so their order does not
// help.
//
// Basalt's time is a whole `game.step()`: movement, then an exact test of each box against the
// view. The camera is transient, so Basalt computes only visibility, as three does. three's time
// covers moving each mesh, building the frustum and `intersectsObject`, which tests only a sphere.
// It does no matrix updates, because the position is written directly into `matrixWorld`.
//
// "basalt, active" has a simulation camera, so it also computes `isActive`, for which three has no
// counterpart. Its active distance covers the whole field, so that every box still moves.
import { installCulling } from "@basalt/culling";
import { Frustum, Matrix4 } from "@basalt/render/three";
import { CullState, installMovement, Transform } from "@basalt/scene";
import {
  BOXES,
  boxMeshes,
  COUNT,
  HALF_FIELD,
  installBoxes,
  isAmbiguous,
  isClearlyVisible,
  lensCamera,
  positionsAfter,
  stepOfRun,
} from "./boxes.ts";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

/**
 * One box's contribution to the checksum: its position, and its visibility unless that is
 * ambiguous.
 */
function score(x: number, y: number, z: number, isVisible: boolean): number {
  const counts = isVisible && !isAmbiguous(x, y, z);
  return x + 2 * y + 3 * z + (counts ? 1000 : 0);
}

function expected(runs: number): number {
  return sum(positionsAfter(runs).map((at) => score(...at, isClearlyVisible(...at))));
}

function basalt(decidesActivity: boolean): BenchCase {
  const game = warmGame([
    installMovement(),
    installCulling({ renderRadiusMultiplier: 1, activeDistance: 2 * HALF_FIELD }),
    installBoxes({ decidesActivity }),
  ]);
  return {
    run: () => game.step(),
    checksum() {
      const { world } = game;
      const { x, y, z } = world.columns(Transform);
      const { isVisible } = world.columns(CullState);
      const rows = world.query(CullState).rows();
      return sum(rows.map((row) => score(x[row], y[row], z[row], isVisible[row] === 1)));
    },
  };
}

function three(): BenchCase {
  const camera = lensCamera();
  const meshes = boxMeshes();
  const velocities = Float64Array.from(BOXES.flatMap(({ vx, vy, vz }) => [vx, vy, vz]));
  const frustum = new Frustum();
  const worldToClip = new Matrix4();
  const isVisible = new Uint8Array(COUNT);
  let runs = 0;
  return {
    run() {
      const dt = stepOfRun(runs++);
      camera.updateMatrixWorld();
      worldToClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      frustum.setFromProjectionMatrix(worldToClip);
      for (let index = 0; index < COUNT; index++) {
        const mesh = meshes[index];
        const { elements } = mesh.matrixWorld;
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

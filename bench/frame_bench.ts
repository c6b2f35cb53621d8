// Each run is a whole frame of 100,000 rotated and scaled boxes, up to where a renderer would take
// over. It moves them, finds the tenth that the camera sees, and computes the matrices of those.
//
// Basalt also interpolates, and sorts by mesh and material. three has a Mesh for each box: it updates
// their matrices, and lists those that pass the frustum test, as its renderers do.
import { installCulling } from "@basalt/culling";
import { installRender } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { installMovement } from "@basalt/scene";
import {
  BOXES,
  boxMeshes,
  COUNT,
  installBoxes,
  isClearlyVisible,
  lensCamera,
  positionsAfter,
  stepOfRun,
} from "./boxes.ts";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

/** A drawn box's contribution to the checksum. Rounded, since instances hold 32-bit floats. */
function score(x: number, y: number, z: number): number {
  const [atX, atY, atZ] = [x, y, z].map(Math.fround);
  return isClearlyVisible(atX, atY, atZ) ? 1000 + atX + 2 * atY + 3 * atZ : 0;
}

function basalt(): BenchCase {
  const game = warmGame([
    installMovement(),
    installCulling({ renderRadiusMultiplier: 1 }),
    installRender(),
    installBoxes({ decidesActivity: false }),
  ]);
  const scene = game.world.resource(THREE.Scene);
  // Basalt draws one step behind, so it starts one step ahead.
  game.step();
  return {
    run() {
      game.step();
      scene.updateMatrixWorld();
    },
    checksum() {
      const mesh = scene.getObjectByProperty("isInstancedMesh", true) as THREE.InstancedMesh;
      const { array } = mesh.instanceMatrix;
      const scoreAt = (at: number): number => score(array[at + 12], array[at + 13], array[at + 14]);
      return sum(Array.from({ length: mesh.count }, (_, index) => scoreAt(16 * index)));
    },
  };
}

function meshEach(): BenchCase {
  const scene = new THREE.Scene();
  const camera = lensCamera();
  const meshes = boxMeshes();
  for (const mesh of meshes) scene.add(mesh);
  const velocities = Float64Array.from(BOXES.flatMap(({ vx, vy, vz }) => [vx, vy, vz]));
  const frustum = new THREE.Frustum();
  const worldToClip = new THREE.Matrix4();
  const drawn: THREE.Object3D[] = [];
  let runs = 0;
  let drawnCount = 0;
  return {
    run() {
      const dt = stepOfRun(runs++);
      for (let index = 0; index < COUNT; index++) {
        const { position } = meshes[index];
        position.x += velocities[3 * index] * dt;
        position.y += velocities[3 * index + 1] * dt;
        position.z += velocities[3 * index + 2] * dt;
      }
      scene.updateMatrixWorld();
      camera.updateMatrixWorld();
      worldToClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      frustum.setFromProjectionMatrix(worldToClip);
      drawnCount = 0;
      for (let index = 0; index < COUNT; index++) {
        const mesh = meshes[index];
        if (mesh.visible && frustum.intersectsObject(mesh)) drawn[drawnCount++] = mesh;
      }
    },
    checksum: () =>
      sum(
        drawn.slice(0, drawnCount).map(({ matrixWorld: { elements } }) =>
          score(elements[12], elements[13], elements[14])
        ),
      ),
  };
}

compare("whole frame of 100k", (runs) => sum(positionsAfter(runs).map((at) => score(...at))), {
  basalt: basalt(),
  "a Mesh each": meshEach(),
});

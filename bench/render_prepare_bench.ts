/**
 * Moves 100,000 objects and prepares them for drawing, up to where a renderer would take over.
 * Basalt also interpolates, and sorts them by mesh and material, which neither peer does.
 */
import { installRender } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { installMovement, Renderable, Transform, Velocity } from "@basalt/scene";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const COUNT = 100_000;
const DT = 1 / 60;
const startOf = (index: number): number => index % 100;
const speedOf = (index: number): number => 60 * (index % 7);
const yawOf = (index: number): number => index / 1000;
const UP = new THREE.Vector3(0, 1, 0);

function sumOfX({ instanceMatrix: { array }, count }: THREE.InstancedMesh): number {
  return sum(Array.from({ length: count }, (_, index) => array[16 * index + 12]));
}

function basalt(): BenchCase {
  const game = warmGame([installMovement(), installRender()]);
  const scene = game.world.resource(THREE.Scene);
  game.world.spawnMany(COUNT, (index) => [
    Transform.from({ x: startOf(index), yaw: yawOf(index) }),
    Velocity({ vx: speedOf(index), vy: 1, vz: 1 }),
    Renderable.from({ mesh: "box", color: index }),
  ]);
  // Basalt draws one step behind, so it starts one step ahead.
  game.step();
  return {
    run() {
      game.step();
      scene.updateMatrixWorld();
    },
    checksum: () =>
      sumOfX(scene.getObjectByProperty("isInstancedMesh", true) as THREE.InstancedMesh),
  };
}

function meshEach(): BenchCase {
  const scene = new THREE.Scene();
  const geometry = new THREE.BoxGeometry();
  const material = new THREE.MeshLambertMaterial();
  const speeds = Float64Array.from({ length: COUNT }, (_, index) => speedOf(index));
  const drawn: THREE.Object3D[] = [];
  for (let index = 0; index < COUNT; index++) {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.x = startOf(index);
    mesh.quaternion.setFromAxisAngle(UP, yawOf(index));
    scene.add(mesh);
  }
  return {
    run() {
      const { children } = scene;
      for (let index = 0; index < COUNT; index++) {
        const { position } = children[index];
        position.x += speeds[index] * DT;
        position.y += DT;
        position.z += DT;
      }
      scene.updateMatrixWorld();
      // The minimum that a renderer does next: listing the visible objects.
      let count = 0;
      scene.traverseVisible((object) => drawn[count++] = object);
    },
    checksum: () => sum(drawn.map(({ matrixWorld }) => matrixWorld.elements[12])),
  };
}

function handFilled(): BenchCase {
  const mesh = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshLambertMaterial(),
    COUNT,
  );
  const matrix = new THREE.Matrix4();
  const objects = Array.from({ length: COUNT }, (_, index) => ({
    position: new THREE.Vector3(startOf(index), 0, 0),
    velocity: new THREE.Vector3(speedOf(index), 1, 1),
    rotation: new THREE.Quaternion().setFromAxisAngle(UP, yawOf(index)),
    scale: new THREE.Vector3(1, 1, 1),
  }));
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        const { position, velocity, rotation, scale } = objects[index];
        mesh.setMatrixAt(
          index,
          matrix.compose(position.addScaledVector(velocity, DT), rotation, scale),
        );
      }
      mesh.instanceMatrix.needsUpdate = true;
    },
    checksum: () => sumOfX(mesh),
  };
}

compare(
  "prepare 100k moving renderables",
  (runs) =>
    sum(Array.from({ length: COUNT }, (_, index) => startOf(index) + runs * speedOf(index) * DT)),
  { basalt: basalt(), "a Mesh each": meshEach(), "InstancedMesh": handFilled() },
);

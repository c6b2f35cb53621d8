import { Renderable, Transform } from "@basalt/scene";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { boot } from "../fixtures_test.ts";
import { Assets, NodeRef } from "../mod.ts";
import * as THREE from "../three.ts";

/** Numbers from -1 to 1 that are the same in each run. */
function noise(): () => number {
  let count = 0;
  return () => THREE.MathUtils.seededRandom(++count) * 2 - 1;
}

function slide({ attributes: { position } }: THREE.BufferGeometry, x: number): void {
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setX(vertex, position.getX(vertex) + x);
  }
  position.needsUpdate = true;
}

/** Gives a geometry two morph targets that each move it along x. */
function withTargets(geometry: THREE.BufferGeometry, x: number, isRelative = true) {
  const { array } = geometry.attributes.position;
  const target = array.map((value, at) => (isRelative ? 0 : value) + (at % 3 === 0 ? x : 0));
  geometry.morphAttributes.position = [0, 1].map(() => new THREE.BufferAttribute(target, 3));
  geometry.morphTargetsRelative = isRelative;
  return geometry;
}

/** Each vertex follows two neighbours in a chain of bones. */
function skin(geometry: THREE.BufferGeometry, boneCount: number): THREE.SkinnedMesh {
  const indices: number[] = [];
  const weights: number[] = [];
  for (let vertex = 0; vertex < geometry.attributes.position.count; vertex++) {
    indices.push(vertex % boneCount, (vertex + 1) % boneCount, 0, 0);
    weights.push(0.25, 0.75, 0, 0);
  }
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(indices, 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
  const mesh = new THREE.SkinnedMesh(geometry);
  const bones = Array.from({ length: boneCount }, () => new THREE.Bone());
  bones.forEach((bone, index) => (bones[index - 1] ?? mesh).add(bone.translateY(0.1)));
  mesh.bind(new THREE.Skeleton(bones));
  return mesh;
}

/** Each makes a unit box at the origin, and the function that moves it 3 along x. */
const KINDS: Record<string, () => [THREE.Mesh, () => void]> = {
  "skinned"() {
    const mesh = skin(new THREE.BoxGeometry(), 2);
    return [mesh, () => mesh.skeleton.bones[0].position.x = 3];
  },
  "skinned and edited"() {
    const mesh = skin(new THREE.BoxGeometry(), 2);
    return [mesh, () => slide(mesh.geometry, 3)];
  },
  "morphed by two targets"() {
    const mesh = new THREE.Mesh(withTargets(new THREE.BoxGeometry(), 0.5));
    return [mesh, () => mesh.morphTargetInfluences!.fill(3)];
  },
  "morphed away from absolute targets"() {
    const mesh = new THREE.Mesh(withTargets(new THREE.BoxGeometry(), -0.5, false));
    return [mesh, () => mesh.morphTargetInfluences!.fill(-3)];
  },
  "edited"() {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    return [mesh, () => slide(mesh.geometry, 3)];
  },
  "given a new attribute"() {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    const moved = mesh.geometry.clone().translate(3, 0, 0).attributes.position.clone();
    return [mesh, () => mesh.geometry.setAttribute("position", moved)];
  },
  "interleaved and edited"() {
    const geometry = new THREE.BoxGeometry();
    const buffer = new THREE.InterleavedBuffer(geometry.attributes.position.array, 3);
    geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 0));
    return [new THREE.Mesh(geometry), () => slide(geometry, 3)];
  },
  "instanced and edited"() {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 1);
    return [mesh, () => slide(mesh.geometry, 3)];
  },
  "a moved instance"() {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 1);
    return [mesh, () => {
      mesh.setMatrixAt(0, new THREE.Matrix4().setPosition(3, 0, 0));
      mesh.instanceMatrix.needsUpdate = true;
    }];
  },
};

/** A narrow view of the place that they move to. */
const THERE = new THREE.Frustum().setFromProjectionMatrix(
  new THREE.Matrix4().makeOrthographic(3.2, 3.4, 1, -1, -1, 1),
);

for (const [kind, make] of Object.entries(KINDS)) {
  Deno.test(`a node is drawn and picked where it now is: ${kind}`, () => {
    for (const frustumCulled of [true, false]) {
      const { game, world, stage } = boot();
      const [mesh, move] = make();
      mesh.frustumCulled = frustumCulled;
      mesh.geometry.computeBoundingBox();
      const entity = world.spawn([Transform, NodeRef(mesh)]);
      const picks = () => [0.51, 0.81].map((x) => stage.pick(x, 0.5)?.entity);
      game.step();
      assertEquals(picks(), [entity, undefined]);
      assertFalse(THERE.intersectsObject(mesh));

      move();
      // As a renderer does, with no frame between.
      stage.scene.updateMatrixWorld();
      assert(!frustumCulled || THERE.intersectsObject(mesh));
      assertEquals(picks(), [undefined, entity]);
    }
  });
}

Deno.test("a renderable whose mesh is edited is picked where it now is", () => {
  const clay = new THREE.BoxGeometry();
  const { world, stage } = boot([], new Assets({ meshes: { clay } }));
  const lump = world.spawn([Transform, Renderable.from({ mesh: "clay" })]);
  assertEquals(stage.pick(0.81, 0.5), undefined);
  slide(clay, 3);
  assertEquals(stage.pick(0.81, 0.5)?.entity, lump);
});

Deno.test("bounds that a game has widened are kept", () => {
  const { world, stage } = boot();
  const mesh = new THREE.Mesh(new THREE.BoxGeometry());
  mesh.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 20);
  world.spawn([NodeRef(mesh)]);
  slide(mesh.geometry, 3);
  stage.scene.updateMatrixWorld();
  assertEquals(mesh.geometry.boundingSphere.radius, 20);
});

Deno.test("a skinned and morphed mesh's bounds hold every vertex, in any pose", () => {
  const { game, world, stage } = boot();
  const next = noise();
  const mesh = skin(withTargets(new THREE.SphereGeometry(1, 24, 24), 2), 300);
  mesh.computeBoundingBox();
  world.spawn([Transform.from({ x: 50, yaw: 1, scale: [-1, 2, 3] }), NodeRef(mesh)]);
  const vertex = new THREE.Vector3();
  for (let round = 0; round < 20; round++) {
    for (const bone of mesh.skeleton.bones) {
      bone.rotation.set(next(), next(), next());
      bone.scale.set(1 + next() / 9, 1, 1 + next() / 9);
    }
    mesh.morphTargetInfluences = [2 * next(), 2 * next()];
    game.step();
    stage.scene.updateMatrixWorld();
    for (let index = 0; index < mesh.geometry.attributes.position.count; index++) {
      mesh.getVertexPosition(index, vertex);
      assert(mesh.boundingBox!.distanceToPoint(vertex) < 1e-6);
      assert(mesh.boundingSphere!.distanceToPoint(vertex) < 1e-6);
    }
  }
});

import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import { basic, quad, Stage } from "../fixtures_test.ts";

Deno.test("interleaved, normalised and half-float attributes are read again when they change", async () => {
  const corners = [[-1, 1], [0, 1], [-1, -1], [0, -1]];
  const buffer = new THREE.InterleavedBuffer(
    new Int8Array(corners.flatMap(([x, y]) => [127, 0, 0, x * 127, y * 127, 0])),
    6,
  );
  const mesh = quad(1, 1, basic("white", { vertexColors: true }));
  const stage = new Stage(2, 1, mesh);
  mesh.geometry.setAttribute("color", new THREE.InterleavedBufferAttribute(buffer, 3, 0, true))
    .setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 3, true));
  assertEquals(await stage.rows(), ["R."]);
  buffer.array[9] = buffer.array[21] = 127;
  buffer.needsUpdate = true;
  assertEquals(await stage.rows(), ["RR"]);
  const quarters = Array(12).fill(THREE.DataUtils.toHalfFloat(0.25));
  mesh.geometry.setAttribute("color", new THREE.Float16BufferAttribute(quarters, 3));
  (await stage.draw()).expect(0, 0, 0.25);
});

Deno.test("morph targets move vertices, as places or as offsets", async () => {
  for (const isRelative of [false, true]) {
    const geometry = new THREE.PlaneGeometry();
    const moved = geometry.clone().translate(4, 0, 0);
    if (isRelative) moved.scale(0, 0, 0).translate(4, 0, 0);
    geometry.morphAttributes.position = [moved.attributes.position];
    geometry.morphTargetsRelative = isRelative;
    const mesh = new THREE.Mesh(geometry, basic("red"));
    const stage = new Stage(7, 1, mesh);
    mesh.morphTargetInfluences![0] = 0.5;
    assertEquals(await stage.rows(), [".....R."]);
    mesh.morphTargetInfluences![0] = 0;
    assertEquals(await stage.rows(), ["...R..."]);
  }
});

Deno.test("bones move vertices by their weights, and turn normals", async () => {
  const geometry = new THREE.PlaneGeometry();
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const each = (values: number[]) =>
    new THREE.Float32BufferAttribute(Array(4).fill(values).flat(), 4);
  geometry.setAttribute("skinIndex", each([0, 1, 0, 0])).setAttribute(
    "skinWeight",
    each([0.75, 0.25, 0, 0]),
  );
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial()).add(...bones);
  const sun = new THREE.DirectionalLight("white", Math.PI);
  const stage = new Stage(7, 1, mesh, sun);
  sun.position.set(0, 0, 1);
  mesh.position.x = -1;
  mesh.bind(new THREE.Skeleton(bones));
  bones[1].position.x = 12;
  assertEquals(await stage.rows(), [".....W."]);
  for (const bone of bones) bone.rotation.y = Math.PI / 3;
  (await stage.draw()).expect(5, 0, 0.5);
});

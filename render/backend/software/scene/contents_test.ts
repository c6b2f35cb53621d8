import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import { basic, quad, Stage } from "../fixtures_test.ts";

Deno.test("hidden objects, hidden materials and other layers are not drawn", async () => {
  const [shown, child, unpainted, layered] = [-1.5, -0.5, 0.5, 1.5].map((x) =>
    quad(1, 1, basic("red"), [x, 0, 0])
  );
  const group = new THREE.Group().add(child);
  const stage = new Stage(4, 1, shown, group, unpainted, layered);
  group.visible = (unpainted.material as THREE.Material).visible = false;
  layered.layers.set(1);
  assertEquals(await stage.rows(), ["R..."]);
  stage.camera.layers.set(1);
  assertEquals(await stage.rows(), ["...R"]);
});

Deno.test("an object is culled by its bounding sphere, unless frustumCulled is off", async () => {
  const mesh = quad(1, 1, basic("red"));
  const stage = new Stage(1, 1, mesh);
  mesh.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(50, 0, 0), 1);
  assertEquals(await stage.rows(), ["."]);
  mesh.frustumCulled = false;
  assertEquals(await stage.rows(), ["R"]);
});

Deno.test("a group's renderOrder comes before an object's", async () => {
  const red = quad(1, 1, basic("red"));
  const blue = quad(1, 1, basic("blue"));
  const group = new THREE.Group().add(blue);
  const stage = new Stage(1, 1, red, group);
  red.renderOrder = 5;
  assertEquals(await stage.rows(), ["R"]);
  group.renderOrder = 1;
  assertEquals(await stage.rows(), ["B"]);
});

Deno.test("an LOD shows the level for the camera's distance", async () => {
  const lod = new THREE.LOD().addLevel(quad(1, 1, basic("red")), 0).addLevel(
    quad(1, 1, basic("blue")),
    12,
  );
  const stage = new Stage(1, 1, lod);
  assertEquals(await stage.rows(), ["R"]);
  lod.position.z = -5;
  assertEquals(await stage.rows(), ["B"]);
});

Deno.test("groups pick materials and drawRange limits them, with or without an index", async () => {
  const strip = new THREE.PlaneGeometry(4, 1, 4, 1);
  for (const geometry of [strip.toNonIndexed(), strip]) {
    geometry.addGroup(0, 12, 1);
    geometry.addGroup(12, Infinity, 0);
    const stage = new Stage(4, 1, new THREE.Mesh(geometry, [basic("red"), basic("blue")]));
    assertEquals(await stage.rows(), ["BBRR"]);
    geometry.setDrawRange(6, 12);
    assertEquals(await stage.rows(), [".BR."]);
  }
});

Deno.test("instances have their own places and colours, and follow their buffers", async () => {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(), basic("white"), 3);
  ["red", "lime", "blue"].forEach((color, index) => {
    mesh.setMatrixAt(index, new THREE.Matrix4().makeTranslation(index, 0, 0));
    mesh.setColorAt(index, new THREE.Color(color));
  });
  mesh.position.x = -1.5;
  const stage = new Stage(4, 1, mesh);
  assertEquals(await stage.rows(), ["RGB."]);
  mesh.count = 2;
  mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(3, 0, 0));
  mesh.setColorAt(0, new THREE.Color("white"));
  mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
  assertEquals(await stage.rows(), ["W..G"]);
});

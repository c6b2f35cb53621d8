import * as THREE from "@basalt/render/three";
import { assert, assertEquals, assertRejects, assertStrictEquals, assertThrows } from "@std/assert";
import { basic, quad, Stage } from "./fixtures_test.ts";
import { openDevice } from "../cpu.ts";
import { SoftwareDevice } from "./software_device.ts";

Deno.test("a software device describes itself, and starts opaque black", async () => {
  await using device = await openDevice({ width: 2, height: 1 });
  assertEquals([device.backend, device.fixedResolution], ["software", true]);
  assertStrictEquals(device.rendererAs(Object), undefined);
  assertStrictEquals(device.fallbackReason, undefined);
  assertEquals([...(await device.readPixels()).data], [0, 0, 0, 255, 0, 0, 0, 255]);
  assertEquals(new SoftwareDevice({ width: 1, height: 1 }, "no GPU").fallbackReason, "no GPU");
});

Deno.test("every sRGB level comes back as it went in", async () => {
  const stage = new Stage(1, 1);
  for (let byte = 0; byte < 256; byte++) {
    stage.scene.background = new THREE.Color(byte << 16 | (255 - byte) << 8 | 7);
    assertEquals((await stage.draw()).at(0, 0), [byte, 255 - byte, 7]);
  }
});

Deno.test("a viewport holds the whole view, and nothing outside it changes", async () => {
  const stage = new Stage(4, 4, quad(50, 50, basic("red"), [25, 0, 0]));
  stage.scene.background = new THREE.Color("blue");
  const viewport = { x: 1, y: 1, width: 2, height: 1 };
  assertEquals(await stage.rows({ viewport }), ["....", ".BR.", "....", "...."]);
});

Deno.test("an overlay is drawn in front, without its background", async () => {
  const stage = new Stage(4, 1, quad(4, 1, basic("red"), [0, 0, 5]));
  const before = await stage.draw();
  stage.scene.clear().add(quad(2, 1, basic("lime"))).background = new THREE.Color("blue");
  assertEquals(await stage.rows({ clear: false }), ["RGGR"]);
  assertEquals(before.rows, ["RRRR"]);
});

Deno.test("resizing changes the picture's size, and a bad size changes nothing", async () => {
  const stage = new Stage(4, 1, quad(2, 1, basic("red")));
  const { device } = stage;
  device.resize(8, 2);
  assertThrows(() => device.resize(4, 0.5), Error, "height");
  assertEquals([device.width, device.height], [8, 2]);
  assertEquals(await stage.rows(), ["..RRRR..", "..RRRR.."]);
  await assertRejects(() => openDevice({ width: 0, height: 1 }), Error, "width");
  const viewport = { x: 0, y: 0, width: 9, height: 1 };
  await assertRejects(() => stage.draw({ viewport }), Error, "viewport.width");
});

Deno.test("a disposed device refuses work", async () => {
  const { device, scene, camera } = new Stage(1, 1);
  await device.dispose();
  await device.dispose();
  assertThrows(() => device.render(scene, camera), Error, "disposed");
  assertThrows(() => device.resize(2, 2), Error, "disposed");
  await assertRejects(() => device.readPixels(), Error, "disposed");
});

Deno.test("pixels do not depend on what was drawn before", async () => {
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(), new THREE.MeshLambertMaterial());
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  knot.castShadow = knot.receiveShadow = sun.castShadow = true;
  knot.position.z = -3;
  sun.position.set(2, 4, 1);
  const stage = new Stage(48, 48, knot, sun).withPerspective();
  const first = await stage.draw();
  assert(new Set(first.data).size > 100);
  knot.rotation.y = 1;
  await stage.draw();
  knot.rotation.y = 0;
  assertEquals((await stage.draw()).data, first.data);
});

import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import { basic, CLEAR, quad, Stage, textureOf, WHITE } from "../fixtures_test.ts";

/** A wall, lit white by a sun at 45 degrees, and a card whose shadow falls 4 pixels to its left. */
function yard(): {
  stage: Stage;
  sun: THREE.DirectionalLight;
  wall: THREE.Mesh;
  card: THREE.Mesh;
  paint: THREE.MeshBasicMaterial;
} {
  const paint = basic("red", { side: THREE.DoubleSide });
  const wall = quad(8, 8, new THREE.MeshLambertMaterial());
  const card = quad(2, 8, paint, [2, 0, 4]);
  const sun = new THREE.DirectionalLight("white", Math.PI * Math.SQRT2);
  sun.position.set(10, 0, 10);
  sun.shadow.camera.far = 100;
  sun.shadow.mapSize.set(300, 200);
  sun.castShadow = wall.receiveShadow = card.castShadow = true;
  return { stage: new Stage(8, 1, wall, card, sun), sun, wall, card, paint };
}

const SHADED = ["W..WWRRW"];
const UNSHADED = ["WWWWWRRW"];

Deno.test("a shadow follows its caster, even out of the camera's view", async () => {
  const { stage, card } = yard();
  assertEquals(await stage.rows(), SHADED);
  card.position.x = 7;
  assertEquals(await stage.rows(), ["WWWWWW.."]);
});

Deno.test("a shadow needs the light, the caster and the receiver to ask for it", async () => {
  for (
    const [part, flag] of [["sun", "castShadow"], ["card", "castShadow"], [
      "wall",
      "receiveShadow",
    ]] as const
  ) {
    const parts = yard();
    parts[part][flag] = false;
    assertEquals(await parts.stage.rows(), UNSHADED);
  }
});

Deno.test("back faces cast, unless shadowSide says otherwise", async () => {
  const { stage, paint } = yard();
  paint.side = THREE.FrontSide;
  assertEquals(await stage.rows(), UNSHADED);
  paint.shadowSide = THREE.FrontSide;
  assertEquals(await stage.rows(), SHADED);
});

Deno.test("shadows end at the sides of the light's camera", async () => {
  // The card is 8.8 to 10.3 from the light, and the shadow's pixels are 1.8 and 1.1 off its axis.
  const cases = [[{ left: -1.4 }, ["WW.WWRRW"]], [{ near: 11 }, UNSHADED], [
    { far: 12 },
    UNSHADED,
  ]] as const;
  for (const [limits, rows] of cases) {
    const { stage, sun, card } = yard();
    card.frustumCulled = false;
    Object.assign(sun.shadow.camera, limits);
    assertEquals(await stage.rows(), [...rows]);
  }
});

Deno.test("bias and normalBias move the receiver, and intensity lightens the shadow", async () => {
  const { stage, sun: { shadow } } = yard();
  const gap = 4 * Math.SQRT2 / 99.5;
  shadow.bias = -0.95 * gap;
  assertEquals(await stage.rows(), SHADED);
  shadow.bias = -1.05 * gap;
  assertEquals(await stage.rows(), UNSHADED);
  Object.assign(shadow, { bias: 0, normalBias: 1 });
  assertEquals(await stage.rows(), ["WW..WRRW"]);
  shadow.intensity = 0.75;
  (await stage.draw()).expect(2, 0, 0.25);
});

Deno.test("a shadow's edge is blurred over two texels", async () => {
  const { stage, sun: { shadow } } = yard();
  const half = 4 * Math.SQRT1_2;
  // A texel is now one pixel wide on the wall.
  Object.assign(shadow.camera, { left: -half, right: half });
  shadow.mapSize.set(8, 8);
  const picture = await stage.draw();
  [0.75, 0.25, 0.25, 0.75, 1].forEach((grey, column) => picture.expect(column, 0, grey));
});

Deno.test("instances cast, and light passes through a cut-out's holes", async () => {
  const { stage, card, paint } = yard();
  Object.assign(paint, { map: textureOf(2, [WHITE, CLEAR]), alphaTest: 0.5 });
  const cards = new THREE.InstancedMesh(card.geometry, paint, 2);
  [1, 3].forEach((x, index) =>
    cards.setMatrixAt(index, new THREE.Matrix4().makeTranslation(x, 0, 4))
  );
  cards.castShadow = true;
  stage.scene.remove(card).add(cards);
  assertEquals(await stage.rows(), [".W.WRWRW"]);
});

Deno.test("with autoUpdate off, a shadow waits for needsUpdate", async () => {
  const { stage, sun, card } = yard();
  sun.shadow.autoUpdate = false;
  await stage.draw();
  card.visible = false;
  assertEquals(await stage.rows(), ["W..WWWWW"]);
  sun.shadow.needsUpdate = true;
  assertEquals(await stage.rows(), ["WWWWWWWW"]);
});

Deno.test("a large transparent face receives the same shadow as a solid one", async () => {
  const pictures = [];
  for (const transparent of [false, true]) {
    const { stage, wall } = yard();
    (wall.material as THREE.Material).transparent = transparent;
    stage.camera = new THREE.OrthographicCamera(-4, 4, 4, -4, -9, 9);
    stage.device.resize(96, 96);
    pictures.push(await stage.rows());
  }
  assertEquals(pictures[0][48][24], ".");
  assertEquals(pictures[1], pictures[0]);
});

import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import { basic, geometryOf, quad, Stage } from "../fixtures_test.ts";

Deno.test("a centre on a top or left edge is covered, and one on a bottom or right edge is not", async () => {
  assertEquals(await new Stage(4, 4, quad(1, 1, basic("red"))).rows(), [
    "....",
    ".R..",
    "....",
    "....",
  ]);
  const corner = new THREE.Mesh(geometryOf([-2, 2, 0], [-2, -2, 0], [2, -2, 0]), basic("red"));
  assertEquals(await new Stage(4, 4, corner).rows(), ["....", "R...", "RR..", "RRR."]);
});

Deno.test("neighbouring triangles cover each pixel once, though the near plane cuts them", async () => {
  const faint = basic(new THREE.Color(0.2, 0.2, 0.2), {
    side: THREE.BackSide,
    blending: THREE.AdditiveBlending,
    depthTest: false,
  });
  for (const geometry of [new THREE.SphereGeometry(5, 31, 17), new THREE.BoxGeometry(5, 5, 5)]) {
    const room = new THREE.Mesh(geometry, faint);
    const stage = new Stage(33, 33, room).withPerspective();
    for (let turn = 0; turn < 8; turn++) {
      room.rotation.set(turn * 0.7, turn * 1.3, 0);
      assertEquals(new Set((await stage.draw()).data), new Set([124, 255]));
    }
  }
});

Deno.test("the near and far planes cut a floor, in either of three's coordinate systems", async () => {
  // Row r shows the floor at a distance of 4 / (r - 3.5): 8, 2.67, 1.6 and 1.14.
  const floor = quad(100, 100, basic("red", { depthTest: false }), [0, -1, 0]).rotateX(
    -Math.PI / 2,
  );
  for (const coordinateSystem of [THREE.WebGLCoordinateSystem, THREE.WebGPUCoordinateSystem]) {
    const stage = new Stage(1, 8, floor).withPerspective(1.5, 5);
    Object.assign(stage.camera as THREE.PerspectiveCamera, { coordinateSystem })
      .updateProjectionMatrix();
    assertEquals((await stage.rows()).join(""), ".....RR.");
  }
});

Deno.test("the nearer of two crossing faces shows at each pixel", async () => {
  const slanted = quad(9, 1, basic("red")).rotateY(0.5);
  assertEquals(await new Stage(4, 1, slanted, quad(4, 1, basic("blue"))).rows(), ["RRBB"]);
});

Deno.test("depthTest, depthWrite, colorWrite and polygonOffset decide what hides what", async () => {
  const cases: [
    THREE.MeshBasicMaterialParameters,
    THREE.MeshBasicMaterialParameters,
    number,
    string,
  ][] = [
    [{}, {}, -1, "R"],
    [{}, {}, 0, "B"],
    [{}, { depthTest: false }, -1, "B"],
    [{ depthWrite: false }, {}, -1, "B"],
    [{ colorWrite: false }, {}, -1, "."],
    [{ polygonOffset: true, polygonOffsetUnits: -2 }, {}, 0, "R"],
  ];
  for (const [first, second, z, letter] of cases) {
    const later = quad(1, 1, basic("blue", second), [0, 0, z]);
    later.renderOrder = 1;
    assertEquals(await new Stage(1, 1, later, quad(1, 1, basic("red", first))).rows(), [letter]);
  }
});

Deno.test("polygonOffsetFactor grows with a face's slope", async () => {
  // At 45 degrees, a factor of 1 is one unit of distance.
  const material = basic("red", { polygonOffset: true, polygonOffsetFactor: -1 });
  const slanted = quad(9, 1, material).rotateY(Math.PI / 4);
  assertEquals(await new Stage(4, 1, slanted, quad(4, 1, basic("blue"))).rows(), ["RRRB"]);
});

Deno.test("a material's side picks faces, and a mirror does not turn them round", async () => {
  for (
    const [side, row] of [[THREE.FrontSide, "R.R"], [THREE.BackSide, ".R."], [
      THREE.DoubleSide,
      "RRR",
    ]] as const
  ) {
    const faces = [-1, 0, 1].map((x) => quad(1, 1, basic("red", { side }), [x, 0, 0]));
    faces[1].rotation.y = Math.PI;
    faces[2].scale.x = -1;
    assertEquals(await new Stage(3, 1, ...faces).rows(), [row]);
  }
});

Deno.test("transparent things blend from the back, in linear light", async () => {
  const half = { transparent: true, opacity: 0.5 };
  const picture = await new Stage(
    2,
    1,
    quad(2, 1, basic("red", half), [0, 0, 2]),
    quad(2, 1, basic("lime", half), [0, 0, 1]),
    quad(1, 1, basic("blue", { opacity: 0.1 }), [-0.5, 0, 0]),
    quad(1, 1, basic("white"), [0.5, 0, 3]),
  ).draw();
  picture.expect(0, 0, [0.5, 0.25, 0.25]);
  picture.expect(1, 0, 1);
});

Deno.test("additive blending adds, and a glass box shows its back through its front", async () => {
  const glow = basic("red", { blending: THREE.AdditiveBlending, transparent: true, opacity: 0.5 });
  const glass = basic("white", { transparent: true, opacity: 0.5, side: THREE.DoubleSide });
  const box = new THREE.Mesh(new THREE.BoxGeometry().translate(0.5, 0, 0), glass);
  const stage = new Stage(2, 1, quad(1, 1, glow, [-0.5, 0, 0]), box);
  stage.scene.background = new THREE.Color(0.2, 0.2, 0.2);
  const picture = await stage.draw();
  picture.expect(0, 0, [0.7, 0.2, 0.2]);
  picture.expect(1, 0, 0.8);
});

Deno.test("a triangle with a corner that is not finite is skipped", async () => {
  for (const bad of [NaN, Infinity]) {
    const geometry = geometryOf([-9, -9, 0], [bad, 0, 0], [0, 9, 0], [0, -9, 0], [9, 0, 0], [
      0,
      9,
      0,
    ]);
    geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 9);
    assertEquals(await new Stage(2, 1, new THREE.Mesh(geometry, basic("red"))).rows(), [".R"]);
  }
});

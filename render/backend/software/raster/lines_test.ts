import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import { basic, geometryOf, quad, Stage } from "../fixtures_test.ts";

const red = new THREE.LineBasicMaterial({ color: "red" });

Deno.test("lines join their vertices in pairs, in a strip, in a loop or as triangles", async () => {
  const square = geometryOf([-1.9, 1.9, 0], [1.9, 1.9, 0], [1.9, -1.9, 0], [-1.9, -1.9, 0]);
  const cases: [THREE.Object3D, string[]][] = [
    [new THREE.LineSegments(square, red), ["RRRR", "....", "....", "RRRR"]],
    [new THREE.Line(square, red), ["RRRR", "...R", "...R", "RRRR"]],
    [new THREE.LineLoop(square, red), ["RRRR", "R..R", "R..R", "RRRR"]],
    [new THREE.Mesh(square, basic("red", { wireframe: true })), ["RRRR", ".R.R", "..RR", "...R"]],
  ];
  for (const [object, rows] of cases) assertEquals(await new Stage(4, 4, object).rows(), rows);
});

Deno.test("a line is hidden by nearer faces, and stops at the viewport", async () => {
  const line = new THREE.Line(geometryOf([-1e6, 0, 0], [1e6, 0, 0]), red);
  const faces = [quad(2, 1, basic("blue"), [-2, 0, 1]), quad(2, 1, basic("lime"), [2, 0, -1])];
  const viewport = { x: 1, y: 0, width: 3, height: 1 };
  assertEquals(await new Stage(6, 1, line, ...faces).rows({ viewport }), [".BRR.."]);
});

Deno.test("a line from behind the camera is cut, and keeps its colours in perspective", async () => {
  const geometry = geometryOf([0, -1, 10], [0, -1, -10])
    .setAttribute("color", new THREE.Float32BufferAttribute([0, 0, 0, 1, 1, 1], 3));
  const line = new THREE.Line(geometry, new THREE.LineBasicMaterial({ vertexColors: true }));
  const picture = await new Stage(1, 8, line).withPerspective().draw();
  for (let row = 0; row < 8; row++) {
    picture.expect(0, row, row < 4 ? 0 : (10 + 4 / (row - 3.5)) / 20);
  }
});

import { loadAssets, loadGltf } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { assertAlmostEquals, assertEquals } from "@std/assert";
import { type Data, rawFile, TRIANGLE } from "./files.ts";

const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const DATA: Data[] = [
  TRIANGLE,
  ["VEC3", Float32Array.of(0, 0, 0, 0, 0, 0, 0, 2, 0)],
  ["VEC4", Uint8Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0)],
  ["VEC4", Float32Array.of(1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0)],
  ["VEC3", Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1)],
  [
    "MAT4",
    Float32Array.from(
      [1, -1].flatMap((y) => new THREE.Matrix4().makeTranslation(0, y, 0).elements),
    ),
  ],
];
const MESHES = [{
  weights: [1],
  primitives: [{
    attributes: { POSITION: 0, JOINTS_0: 2, WEIGHTS_0: 3, NORMAL: 4 },
    targets: [{ POSITION: 1 }],
  }],
}];

function assertNear(actual: ArrayLike<number>, expected: number[]): void {
  assertEquals(actual.length, expected.length);
  expected.forEach((value, at) => assertAlmostEquals(actual[at], value, 1e-5));
}

Deno.test("triangles and meshes have the weights of the node, or else of its mesh", async () => {
  const nodes = [{ mesh: 0 }, { mesh: 0, weights: [0.5] }];
  const file = rawFile({ scenes: [{ nodes: [0, 1] }], nodes, meshes: MESHES }, ...DATA);
  const level = await loadGltf(file);
  (level.nodes[0].object as THREE.Mesh).morphTargetInfluences![0] = 9;
  assertEquals(level.nodes.map((node) => node.triangles().positions[7]), [3, 2]);
  const { position } = (await loadAssets({ meshes: { file } })).mesh("file").attributes;
  assertEquals([position.getY(2), position.getY(5)], [3, 2]);
});

Deno.test("triangles and meshes of a skin are where three.js draws it", async () => {
  const file = rawFile({
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: "Body", mesh: 0, skin: 0, translation: [10, 0, 0], scale: [2, 2, 2] },
      { name: "Hip", rotation: QUARTER_TURN, children: [2] },
      { translation: [1, 2, 3], scale: [1, 3, 1] },
    ],
    skins: [{ joints: [1, 2], inverseBindMatrices: 5 }],
    meshes: MESHES,
  }, ...DATA);
  const level = await loadGltf(file);
  const body = level.node("Body").object as THREE.SkinnedMesh;
  const drawn = [0, 1, 2].map((vertex) => body.getVertexPosition(vertex, new THREE.Vector3()));
  level.node("Hip").object.position.y = 99;
  level.scene.updateMatrixWorld();
  assertNear(level.node("Body").triangles().positions, drawn.flatMap((each) => [...each]));

  const inScene = drawn.flatMap((each) => [...each.applyMatrix4(body.matrixWorld)]);
  assertNear(level.root.triangles({ descendants: true }).positions, inScene);
  const { position, normal } = (await loadAssets({ meshes: { file } })).mesh("file").attributes;
  assertNear(position.array, inScene);
  assertNear(normal.array, [1, 0, 0, 1, 0, 0, 1, 0, 0]);
});

Deno.test("a model copies with joints outside its scene, and a mesh that is also unskinned", async () => {
  const file = rawFile({
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { mesh: 0 }, { translation: [5, 0, 0], children: [3] }, {}],
    skins: [{ joints: [2, 3] }],
    meshes: MESHES,
  }, ...DATA);
  const copy = (await loadAssets({ models: { file } })).model("file");
  copy.position.z = 7;
  copy.updateMatrixWorld();
  const corners = copy.children.slice(0, 2)
    .flatMap((mesh) => [...new THREE.Box3().setFromObject(mesh, true).min]);
  assertNear(corners, [5, 0, 7, 0, 0, 7]);
});

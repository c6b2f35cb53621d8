import { type Gltf, loadGltf } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertRejects,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { BLUE, bytesOf, embedded, folderOf, glb, RED, separate, wall, yard } from "./files.ts";

function assertWall(gltf: Gltf): void {
  assertEquals(gltf.nodes.map(({ name }) => name), ["Wall.001", "Twin", "Marker"]);
  const { material } = gltf.node("Twin").object as THREE.Mesh;
  const { map, normalMap } = material as THREE.MeshStandardMaterial;
  assert(map instanceof THREE.DataTexture && normalMap instanceof THREE.DataTexture);
  assertEquals([...map.image.data!], [...RED, ...BLUE]);
  assertEquals(
    [map.flipY, map.colorSpace, map.minFilter, map.generateMipmaps, map.wrapS, map.wrapT],
    [
      false,
      THREE.SRGBColorSpace,
      THREE.NearestFilter,
      false,
      THREE.ClampToEdgeWrapping,
      THREE.RepeatWrapping,
    ],
  );
  assertEquals([normalMap.colorSpace, normalMap.magFilter], [
    THREE.NoColorSpace,
    THREE.LinearFilter,
  ]);
  assert(map.version > 0, "it would never be uploaded");
}

Deno.test("a textured level loads headless in each of its forms", async () => {
  const text = JSON.stringify(await embedded(wall()), null, 1);
  assertWall(await loadGltf(await glb(wall())));
  assertWall(await loadGltf(bytesOf(text)));
  assertWall(await loadGltf(bytesOf(`\ufeff${text.replaceAll("\n", "\r\n")}`)));
  const files = await separate(wall());
  using folder = folderOf(files);
  assertWall(await loadGltf("wall.gltf", { base: folder.base }));
  assertWall(await loadGltf(files["wall.gltf"], { base: folder.base }));
});

Deno.test("a file has one name, by path or by URL", async () => {
  using folder = folderOf({ "old yard+1.glb": await glb(wall()) });
  const { base } = folder;
  assertEquals((await loadGltf("./old yard+1.glb", { base })).name, "old yard+1.glb");
  assertEquals((await loadGltf(new URL("old yard+1.glb", base))).name, "old yard+1.glb");
});

Deno.test("a # or a ? in a path is part of the file's name", async () => {
  const { "wall.gltf": level, ...beside } = await separate(wall());
  using folder = folderOf({ ...beside, "level #2?.gltf": level });
  const gltf = await loadGltf("level #2?.gltf", { base: folder.base });
  assertWall(gltf);
  assertEquals(gltf.name, "level #2?.gltf");
});

Deno.test("on a server a # is part of the name, and a ? starts a query", async () => {
  const bytes = await glb(wall());
  const asked: string[] = [];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    asked.push(url.split("/").at(-1)!);
    return new Response(new Uint8Array(bytes));
  });
  const gltf = await loadGltf("#2.glb?v=3", { base: `http://127.0.0.1:${server.addr.port}/` });
  assertEquals([gltf.name, asked], ["#2.glb", ["%232.glb?v=3"]]);
});

Deno.test("optional compression is passed over for the plain data", async () => {
  const json = await embedded(wall());
  json.extensionsUsed = ["KHR_draco_mesh_compression", "EXT_texture_webp"];
  json.meshes![0].primitives[0].extensions = { KHR_draco_mesh_compression: { bufferView: 0 } };
  json.textures![0].extensions = { EXT_texture_webp: { source: 9 } };
  assertWall(await loadGltf(bytesOf(json)));
});

Deno.test("a bad file is refused with its name and the cause", async () => {
  const whole = await glb(wall());
  const json = await embedded(wall());
  const changed = (changes: object) => bytesOf({ ...json, ...changes });
  const nodes = (...nodes: object[]) => changed({ scenes: [{}], nodes, animations: [] });
  const cases: [Uint8Array, string][] = [
    [whole.subarray(0, 200), `it is cut short: it has 200 of ${whole.length} bytes`],
    [whole.subarray(0, 9), "it is cut short, within its header"],
    [bytesOf(json).subarray(0, 200), "it is neither a .glb file nor whole JSON"],
    [new Uint8Array(), "it is neither a .glb file nor whole JSON"],
    [bytesOf("null"), "it is JSON, but has no asset.version"],
    [changed({ asset: { version: "1.0" } }), 'its glTF version is "1.0"'],
    [changed({ scenes: [] }), "it has no scene"],
    [changed({ accessors: [] }), "it is not valid glTF"],
    [
      nodes({ name: "A", children: [1] }, { children: [0] }),
      'the parents of node "A" form a cycle',
    ],
    [nodes({ children: [1, 1] }, { name: "B" }), 'node "B" is in the hierarchy twice'],
    [nodes({ children: [4] }), "unnamed node 0 holds node 4, which is missing"],
    [nodes({ name: "A", scale: [1, null, 1] }), 'the scale of node "A" is not 3 finite numbers'],
    [await glb(wall(bytesOf("no"))), "in its picture "],
  ];
  for (const [bytes, cause] of cases) {
    await assertRejects(
      () => loadGltf(bytes, { name: "a.glb" }),
      Error,
      `Cannot load "a.glb": ${cause}`,
    );
  }
});

Deno.test("a missing or short file beside a level is named", async () => {
  const { "bumps.png": _, ...files } = await separate(wall());
  using lacking = folderOf(files);
  await assertRejects(
    () => loadGltf("wall.gltf", { base: lacking.base }),
    Error,
    'Cannot load "wall.gltf": in its picture "bumps.png", ',
  );
  using short = folderOf({ ...await separate(wall()), "wall.bin": new Uint8Array(8) });
  await assertRejects(
    () => loadGltf("wall.gltf", { base: short.base }),
    Error,
    'its buffer "wall.bin" is cut short',
  );
});

Deno.test("a level cannot make its loader call on another host", async () => {
  let calls = 0;
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(String(++calls)),
  );
  const json = await embedded(wall());
  json.buffers![0].uri = `http://127.0.0.1:${server.addr.port}/wall.bin`;
  await assertRejects(
    () => loadGltf(bytesOf(json), { base: import.meta.url }),
    Error,
    "leads to another host",
  );
  assertEquals(calls, 0);
});

Deno.test("nodes are found by authored name and by object", async () => {
  const gltf = await yard([{ name: "Gate.001 [é]" }, { name: "Twin" }, { name: "Twin" }]);
  const gate = gltf.node("Gate.001 [é]");
  const lamp = new THREE.Object3D();
  gate.object.add(lamp);
  assertStrictEquals(gltf.nodeOf(lamp), gate);
  assertEquals(gltf.nodeOf(new THREE.Object3D()), undefined);
  assertThrows(() => gltf.node("Twin"), Error, '2 nodes are named "Twin"');
  assertThrows(() => gltf.node("Gate"), Error, 'of "yard.gltf": no node is named "Gate"');
});

Deno.test("a node's matrix becomes a pose, mirrored or flat too", async () => {
  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.3, 2, -1));
  for (const size of [[1, 2, 3], [1, -2, 3], [2, 0, 1], [0, 0, 0]]) {
    const matrix = new THREE.Matrix4().compose(
      new THREE.Vector3(4, 5, 6),
      turn,
      new THREE.Vector3(...size),
    ).toArray();
    const { x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ } =
      (await yard([{ matrix }])).nodes[0].pose;
    new THREE.Matrix4()
      .compose(
        new THREE.Vector3(x, y, z),
        new THREE.Quaternion(qx, qy, qz, qw),
        new THREE.Vector3(scaleX, scaleY, scaleZ),
      )
      .elements.forEach((value, at) => assertAlmostEquals(value, matrix[at], 1e-12));
  }
});

Deno.test("triangles are in the node's space, whatever is done to the scene", async () => {
  const gltf = await loadGltf(await glb(wall()));
  const node = gltf.node("Wall.001");
  gltf.node("Twin").object.position.x = 99;
  gltf.scene.updateMatrixWorld();
  assertEquals([...node.triangles().positions], [0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const { positions, indices } = node.triangles({ descendants: true });
  assertEquals([...positions.subarray(9)], [0, 0, 2, -1, 0, 2, 0, 1, 2]);
  assertEquals([...indices], [0, 1, 2, 5, 4, 3]);
  assertEquals(gltf.node("Marker").triangles().indices.length, 0);
});

Deno.test("a copied light shines along its copy", async () => {
  const gltf = await loadGltf(bytesOf({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_lights_punctual"],
    extensions: { KHR_lights_punctual: { lights: [{ type: "directional" }] } },
    scenes: [{ nodes: [0] }],
    nodes: [{ translation: [0, 9, 0], extensions: { KHR_lights_punctual: { light: 0 } } }],
  }));
  const copy = gltf.nodes[0].copyVisible()!;
  const light = copy.children[0] as THREE.DirectionalLight;
  copy.position.x = 3;
  assertEquals(light.target.getWorldPosition(new THREE.Vector3()).toArray(), [3, 0, -1]);
});

Deno.test("a copied skinned mesh stands at rest, and follows its copy", async () => {
  const document = wall();
  const root = document.getRoot();
  const bone = document.createNode("Bone").setTranslation([5, 1, 0]);
  const four = (array: Uint8Array<ArrayBuffer> | Float32Array<ArrayBuffer>) =>
    document.createAccessor("", root.listBuffers()[0]).setType("VEC4").setArray(array);
  root.listMeshes()[0].listPrimitives()[0].setAttribute("JOINTS_0", four(new Uint8Array(12)))
    .setAttribute("WEIGHTS_0", four(Float32Array.from({ length: 12 }, (_, at) => at % 4 ? 0 : 1)));
  root.listScenes()[0].addChild(bone);
  const skin = document.createSkin().addJoint(bone);
  for (const node of root.listNodes()) if (node.getMesh()) node.setSkin(skin);

  const copy = (await loadGltf(await glb(document))).node("Wall.001").copyVisible()!;
  const mesh = copy.children[0] as THREE.SkinnedMesh;
  copy.position.set(5, 0, 7);
  copy.updateMatrixWorld();
  const corner = mesh.getVertexPosition(0, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld);
  assertEquals(corner.toArray(), [5, 1, 7]);
});

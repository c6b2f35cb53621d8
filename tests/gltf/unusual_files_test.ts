/** Files that three.js opens although they bend the specification, or require an extension. */
import { loadGltf } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { assert, assertEquals, assertStrictEquals, assertStringIncludes } from "@std/assert";
import { bytesOf, embedded, rawFile, TRIANGLE, wall, warningsOf } from "./files.ts";

const MESHES = [{ primitives: [{ attributes: { POSITION: 0 } }] }];

async function materialOf(json: object): Promise<THREE.MeshStandardMaterial> {
  const { material } = (await loadGltf(bytesOf(json))).node("Twin").object as THREE.Mesh;
  return material as THREE.MeshStandardMaterial;
}

Deno.test("a node of the scene may also be the child of a node outside it", async () => {
  const level = await loadGltf(rawFile({
    scenes: [{ nodes: [1] }],
    nodes: [{ children: [1, 2], scale: [9, 9, 9] }, { name: "Crate", children: [2] }, { mesh: 0 }],
    meshes: MESHES,
  }, TRIANGLE));
  assertStrictEquals(level.node("Crate").object.parent, level.scene);
  assertEquals(level.root.triangles({ descendants: true }).positions, TRIANGLE[1]);
});

Deno.test("a node that is listed as a root again is in the scene once", async () => {
  const nodes = [{ name: "Arm", children: [1] }, { name: "Hand" }];
  const level = await loadGltf(rawFile({ scenes: [{ nodes: [0, 1, 0] }], nodes }));
  assertEquals(level.nodes.map(({ name }) => name), ["Arm", "Hand"]);
  assertEquals(level.scene.children.length, 1);
});

Deno.test("what the scene does not use is not read, and may be damaged", async () => {
  await loadGltf(rawFile({
    scenes: [{ nodes: [0] }, { nodes: [1] }],
    nodes: [{ mesh: 0, weights: [1] }, { mesh: 1 }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0 }, targets: [{ TANGENT: -1 }] }] },
      { primitives: [{ attributes: { POSITION: 7 }, material: 0 }] },
    ],
    materials: [{ normalTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: "gone.png" }],
  }, TRIANGLE));
});

Deno.test("the last vertex of an interleaved view needs no padding", async () => {
  const level = await loadGltf(rawFile({
    nodes: [{ mesh: 0 }],
    meshes: MESHES,
    bufferViews: [{ buffer: 0, byteLength: 44, byteStride: 16 }],
    accessors: [
      {
        bufferView: 0,
        type: "VEC3",
        componentType: 5126,
        count: 3,
        min: [0, 0, 0],
        max: [1, 1, 0],
      },
    ],
  }, ["SCALAR", Float32Array.of(0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0)]));
  assertEquals(level.nodes[0].triangles().positions, TRIANGLE[1]);
});

Deno.test("a name that is not UTF-8 does not stop a file", async () => {
  const file = rawFile({ nodes: [{ name: "caf?" }] });
  file[file.indexOf("?".charCodeAt(0))] = 0xe9;
  assertEquals((await loadGltf(file)).nodes[0].name, "caf\ufffd");
});

Deno.test("a specular-glossiness material keeps its diffuse colour and texture", async () => {
  const json = await embedded(wall());
  const [material] = json.materials!;
  const diffuseTexture = material.pbrMetallicRoughness!.baseColorTexture;
  material.extensions = {
    KHR_materials_pbrSpecularGlossiness: {
      diffuseFactor: [0.5, 0.25, 1, 0.75],
      diffuseTexture,
      glossinessFactor: 0.25,
    },
  };
  assertEquals((await materialOf(json)).color.toArray(), [1, 1, 1], "it has a fallback");

  delete material.pbrMetallicRoughness;
  json.extensionsRequired = ["KHR_materials_pbrSpecularGlossiness"];
  const { color, opacity, metalness, roughness, map } = await materialOf(json);
  assertEquals([...color, opacity, metalness, roughness], [0.5, 0.25, 1, 0.75, 0, 0.75]);
  assertEquals([map?.name, map?.colorSpace], ["", THREE.SRGBColorSpace]);
});

Deno.test("a file that requires material variants has its default material", async () => {
  const json = await embedded(wall());
  json.extensionsRequired = json.extensionsUsed = ["KHR_materials_variants"];
  json.extensions = { KHR_materials_variants: { variants: [{ name: "Bare" }] } };
  json.meshes![0].primitives[0].extensions = {
    KHR_materials_variants: {
      mappings: [{ material: json.materials!.push({}) - 1, variants: [0] }],
    },
  };
  assertEquals(await warningsOf(async () => assert((await materialOf(json)).map)), []);
});

Deno.test("a required extension that is unknown is named in a warning", async () => {
  const file = rawFile({ nodes: [{}], extensionsRequired: ["ACME_fur"] });
  const [warning] = await warningsOf(() => loadGltf(file, { name: "cat.glb" }));
  assertStringIncludes(warning, 'In "cat.glb", it requires the extension "ACME_fur"');
});

import { Assets } from "@basalt/render";
import { loadAssets } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import { rawFile, TRIANGLE, warningsOf } from "./files.ts";

const MORPHING = { attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] };

/** Its clip takes `path` of each of `targets` from 0 to 2 in a second. */
async function assetsOf(json: object, path: string, targets: number[]): Promise<Assets> {
  const animations = [{
    samplers: [{ input: 1, output: path === "weights" ? 2 : 3 }],
    channels: targets.map((node) => ({ sampler: 0, target: { node, path } })),
  }];
  const file = rawFile(
    { ...json, animations },
    TRIANGLE,
    ["SCALAR", Float32Array.of(0, 1)],
    ["SCALAR", Float32Array.of(0, 2)],
    ["VEC3", Float32Array.of(0, 0, 0, 0, 2, 0)],
  );
  return await loadAssets({ models: { file } });
}

/** A new copy, halfway through its clip. */
async function played(assets: Assets): Promise<THREE.Object3D> {
  const copy = assets.model("file");
  const mixer = new THREE.AnimationMixer(copy);
  assertEquals(await warningsOf(() => mixer.clipAction(copy.animations[0]).play()), []);
  mixer.update(0.5);
  return copy;
}

Deno.test("a clip moves the right node of every copy, whatever the nodes are named", async () => {
  const names = [
    ...[undefined, undefined, "", "node_0", "a", "a", "a_1", "constructor", "constructor"],
    ...["constructor", ".", "[]", "a.b/c:d[0]", "abcd0", "é 漢\n", "Scene", "material"],
  ];
  const indices = [...names.keys()];
  const json = {
    scenes: [{ name: "Scene", nodes: indices }],
    nodes: names.map((name) => ({ name })),
  };
  for (const moved of [indices, ...indices.map((index) => [index])]) {
    const assets = await assetsOf(json, "translation", moved);
    for (const copy of [await played(assets), await played(assets)]) {
      const heights = copy.children.map(({ position }) => position.y);
      assertEquals(heights, indices.map((index) => moved.includes(index) ? 1 : 0));
    }
  }
});

Deno.test("a clip morphs all of its node's meshes, and no others", async () => {
  const json = {
    scenes: [{ nodes: [0, 1, 3, 4] }],
    nodes: [{ mesh: 0 }, { mesh: 0, children: [2] }, { mesh: 1 }, { mesh: 1 }, {
      mesh: 0,
      camera: 0,
    }],
    meshes: [{ primitives: [MORPHING, MORPHING] }, { primitives: [MORPHING] }],
    skins: [{ joints: [3] }],
    cameras: [{ type: "perspective", perspective: { yfov: 1 } }],
  };
  const owners = [0, 0, 1, 1, 2, 3, 4, 4];
  for (const node of json.nodes.keys()) {
    const weights: number[] = [];
    (await played(await assetsOf(json, "weights", [node]))).traverse((object) => {
      if (object instanceof THREE.Mesh) weights.push(object.morphTargetInfluences![0]);
    });
    assertEquals(weights, owners.map((owner) => Number(owner === node)), `node ${node}`);
  }
});

Deno.test("a clip keeps its length, but no track, for a node outside the scene", async () => {
  const copy = await played(await assetsOf({ nodes: [{}, {}] }, "translation", [1]));
  assertEquals([copy.animations[0].duration, copy.animations[0].tracks], [1, []]);
});

Deno.test("a clip that names a node by its uuid plays on a copy", async () => {
  const door = new THREE.Object3D();
  const file = new THREE.Group().add(door);
  const rise = new THREE.NumberKeyframeTrack(`${door.uuid}.position[y]`, [0, 1], [0, 2]);
  file.animations = [new THREE.AnimationClip("open", 1, [rise])];
  const copy = await played(new Assets({ models: { file } }));
  assertEquals([copy.children[0].position.y, door.position.y], [1, 0]);
});

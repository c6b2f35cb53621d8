import { Game } from "@basalt/core";
import { DebugDraw, Transform } from "@basalt/scene";
import { installVoxelNavigation, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { boot, disposalsOf } from "../fixtures_test.ts";
import { Assets } from "../mod.ts";
import * as THREE from "../three.ts";
import { installVoxelRender, VoxelMeshes, type VoxelRenderOptions } from "./mod.ts";

function bootRow(options?: VoxelRenderOptions, materials?: VoxelMaterials, assets?: Assets) {
  const make = () => new VoxelWorld({ chunksX: 6, chunksY: 1, chunksZ: 1, materials });
  const made = boot(
    [installVoxelRender(options), installVoxels(make), installVoxelNavigation()],
    assets,
  );
  const { world } = made;
  const meshes = () =>
    world.resource(VoxelMeshes).root.children as THREE.Mesh<
      THREE.BufferGeometry,
      THREE.MeshLambertMaterial
    >[];
  return {
    ...made,
    meshes,
    blocks: () => world.resource(VoxelWorld),
    chunks: () => meshes().map(({ name }) => +name.split(" ")[1]),
  };
}

Deno.test("chunks are meshed within the budget, nearest first", () => {
  const { game, world, eye, blocks, chunks } = bootRow({ budget: 2 });
  world.get(eye, Transform).x = 70;
  blocks().fillBox([0, 0, 0], [96, 2, 16], "stone");
  game.step();
  assertEquals([chunks(), world.resource(VoxelMeshes).waiting], [[4, 3], 4]);
  world.get(eye, Transform).x = 0;
  game.present();
  assertEquals(chunks(), [4, 3, 0, 1]);
});

Deno.test("an edit replaces its chunk's geometry alone, and a restore is whole at once", () => {
  const { game, blocks, meshes, chunks } = bootRow({ budget: 1 });
  const empty = game.snapshot();
  for (let x = 0; x < 6; x++) blocks().edit(16 * x + 5, 5, 5, "stone");
  game.step(6);
  const full = game.snapshot();
  const disposed = disposalsOf(
    Object.fromEntries(meshes().map(({ name, geometry }) => [name, geometry])),
  );
  blocks().edit(21, 5, 5, "empty");
  game.step();
  assertEquals([disposed, chunks()], [["chunk 1 0 0"], [0, 2, 3, 4, 5]]);
  game.restore(empty);
  assertEquals([disposed.length, chunks()], [6, []]);
  game.restore(full);
  assertEquals(chunks().length, 6);
});

Deno.test("coloured blocks share a mesh, and each texture and glass has its own", () => {
  const materials = new VoxelMaterials([{ name: "log", textures: { side: "bark", top: "rings" } }, {
    name: "glass",
    transparent: true,
  }]);
  assertThrows(
    () => bootRow({}, materials),
    Error,
    'Cannot draw the block "log": Cannot get the texture "rings"',
  );
  const textures = Object.fromEntries(
    ["bark", "rings"].map((name) => [name, Object.assign(new THREE.DataTexture(), { name })]),
  );
  const { game, blocks, meshes } = bootRow({}, materials, new Assets({ textures }));
  ["stone", "sand", "log", "glass"].forEach((name, index) =>
    blocks().edit(2 + 3 * index, 5, 5, name)
  );
  game.step();
  assertEquals(
    meshes().map((
      { material: { map, transparent }, geometry },
    ) => [map?.name, transparent, geometry.index!.count / 6]),
    [[undefined, false, 12], ["rings", false, 1], ["bark", false, 5], [undefined, true, 6]],
  );
  const [coloured, rings] = meshes();
  const { color, position } = coloured.geometry.attributes;
  for (const vertex of coloured.geometry.index!.array) {
    const block = position.getX(vertex) < 4 ? "stone" : "sand";
    assertEquals(
      new THREE.Color().fromBufferAttribute(color, vertex).getHex(),
      materials.get(block).color,
    );
  }
  assertEquals([rings.material.map!.wrapS, textures.rings.wrapS], [
    THREE.RepeatWrapping,
    THREE.ClampToEdgeWrapping,
  ]);
});

Deno.test("a texture repeats on a cube, but not on a cross", () => {
  const materials = new VoxelMaterials([
    { name: "hay", textures: "straw" },
    { name: "wheat", textures: "straw", shape: "cross" },
  ]);
  const assets = new Assets({ textures: { straw: new THREE.DataTexture() } });
  const { game, blocks, meshes } = bootRow({}, materials, assets);
  blocks().edit(2, 5, 5, "hay");
  blocks().edit(5, 5, 5, "wheat");
  game.step();
  assertEquals(
    meshes().map(({ material }) => material.map!.wrapT),
    [THREE.RepeatWrapping, THREE.ClampToEdgeWrapping],
  );
});

Deno.test("the navigation mesh is drawn when it is asked for", () => {
  const { game, world, blocks } = bootRow();
  const debug = Object.assign(world.resource(DebugDraw), { enabled: true });
  blocks().fillBox([0, 0, 0], [8, 1, 8], "stone");
  game.step();
  assertEquals(debug.count, 0);
  debug.navigation = true;
  game.step();
  assert(debug.count >= 4);
});

Deno.test("it says which features it needs", () => {
  assertThrows(
    () => Game.boot({ features: [installVoxelRender()] }),
    Error,
    "it needs installRender and installVoxels",
  );
});

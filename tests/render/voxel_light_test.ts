/** Light as the rasteriser draws it. tests/devices checks that the other devices agree. */
import { capture } from "@basalt/backend/testing";
import { type Feature, Game, type Vec3 } from "@basalt/core";
import { installRender, NodeRef } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { installVoxelRender, VoxelMeshes } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";

const materials = new VoxelMaterials([{ name: "torch", emits: 14, shape: "cross" }]);

/** Two sealed rooms of stone, on either side of a wall at x = 16. */
function makeRooms(): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1, materials });
  blocks.fillBox([0, 0, 0], [32, 8, 16], "stone");
  blocks.fillBox([9, 2, 2], [16, 6, 10], "empty");
  blocks.fillBox([17, 2, 2], [24, 6, 10], "empty");
  return blocks;
}

function bootRooms(drawing: Feature[] = [installRender(), installVoxelRender({ light: true })]) {
  const game = Game.boot({ features: [installVoxels(makeRooms), drawing] });
  const { world } = game;
  const eye = world.spawn([Transform, Camera], { transient: true });
  /** The colour in the middle of the picture, looking along -z from a point. */
  async function colorFrom([x, y, z]: Vec3): Promise<number[]> {
    Object.assign(world.get(eye, Transform), { x, y, z });
    const { data } = await capture(game, { width: 5, height: 5 });
    return [...data.subarray(48, 51)];
  }
  return { game, world, colorFrom, blocks: () => world.resource(VoxelWorld) };
}

function addLights({ world }: Game, intensity: number): void {
  const sun = new THREE.DirectionalLight(0xffffff, intensity);
  sun.position.set(1, 2, 3);
  world.resource(THREE.Scene).add(sun, new THREE.AmbientLight(0xffffff, intensity));
}

const isDark = (color: number[]): boolean => Math.max(...color) < 32;
const isWarm = ([red, green, blue]: number[]): boolean =>
  red > 70 && red > green && red > blue + 15;

function whiteBox(material = new THREE.MeshLambertMaterial()) {
  return new THREE.Mesh(new THREE.BoxGeometry(), material);
}

for (const intensity of [0, 50]) {
  Deno.test(`with lights of ${intensity}, a cave and its entities are dark until a torch is there`, async () => {
    const { game, world, colorFrom, blocks } = bootRooms();
    addLights(game, intensity);
    const shared = new THREE.MeshLambertMaterial();
    for (const x of [14.5, 18.5]) {
      world.spawn([Transform({ x, y: 2.5, z: 4.5 }), Renderable.from({ mesh: "box" })]);
      // A model's origin is at its feet, which may sink into the floor.
      const model = whiteBox(shared).translateY(2);
      world.spawn([Transform({ x, y: 1.9, z: 4.5 }), NodeRef(model)]);
    }
    /** Of the instance, the model and the wall. */
    async function colorsAt(x: number): Promise<number[][]> {
      const colors = [];
      for (const y of [2.5, 4, 5.5]) colors.push(await colorFrom([x, y, 8]));
      return colors;
    }
    assertEquals((await colorsAt(14.5)).map(isDark), [true, true, true]);

    blocks().edit(15, 3, 3, "torch");
    world.resource(VoxelMeshes).daylight = 0;
    assertEquals((await colorsAt(14.5)).map(isWarm), [true, true, true]);
    assertEquals((await colorsAt(18.5)).map(isDark), [true, true, true], "behind the wall");
    assertEquals(shared.color.getHex(), 0xffffff);
    game.dispose();
  });
}

Deno.test("daylight changes the picture and no mesh", async () => {
  const { game, world, colorFrom, blocks } = bootRooms();
  const meshes = world.resource(VoxelMeshes);
  blocks().edit(3, 8, 3, "sand");
  world.spawn([Transform({ x: 6.5, y: 8.5, z: 3.5 }), Renderable.from({ mesh: "box" })]);
  const colors = async () => [await colorFrom([3.5, 8.5, 7]), await colorFrom([6.5, 8.5, 7])];
  const noon = await colors();
  const before = [...meshes.root.children];
  meshes.daylight = 0;
  const midnight = await colors();
  assert(noon.every(([red]) => red > 170), `${noon}`);
  assert(midnight.every(([red]) => red < 45), `${midnight}`);
  assertEquals(meshes.root.children.map(({ id }) => id), before.map(({ id }) => id));

  for (const bad of [-0.1, 1.1, NaN, "1" as never]) {
    assertThrows(() => meshes.daylight = bad, Error, "from 0 to 1");
  }
  assertEquals(meshes.daylight, 0);
  game.dispose();
});

Deno.test("by default light is not drawn", async () => {
  const { game, world, colorFrom } = bootRooms([installRender(), installVoxelRender()]);
  addLights(game, 2);
  const noon = await colorFrom([14.5, 4, 8]);
  world.resource(VoxelMeshes).daylight = 0;
  assert(noon[0] > 100);
  assertEquals(await colorFrom([14.5, 4, 8]), noon);
  game.dispose();
});

Deno.test("a restore brings back the light of its blocks", async () => {
  const { game, colorFrom, blocks } = bootRooms();
  const unlit = game.snapshot();
  blocks().edit(15, 3, 3, "torch");
  const lit = game.snapshot();
  const warm = await colorFrom([14.5, 4, 8]);
  game.restore(unlit);
  assert(isWarm(warm) && isDark(await colorFrom([14.5, 4, 8])));
  game.restore(lit);
  assertEquals(await colorFrom([14.5, 4, 8]), warm);
  game.dispose();
});

Deno.test("unlit entities glow in the dark", async () => {
  const { game, world, colorFrom } = bootRooms();
  const marker = Renderable.from({ mesh: "box", material: "unlit", color: 0x00ff00 });
  world.spawn([Transform({ x: 12, y: 4, z: 4 }), marker]);
  const flame = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
  world.spawn([Transform({ x: 20, y: 4, z: 4 }), NodeRef(flame)]);
  assertEquals(await colorFrom([12, 4, 8]), [0, 255, 0]);
  assertEquals(await colorFrom([20, 4, 8]), [255, 255, 255]);
  game.dispose();
});

Deno.test("a lit model follows changes to its material, and gets it back when it is unmounted", async () => {
  const { game, world, colorFrom } = bootRooms();
  const model = whiteBox();
  const original = model.material;
  const entity = world.spawn([Transform({ x: 5, y: 10, z: 4 }), NodeRef(model)]);
  const channels = async () => (await colorFrom([5, 10, 8])).map((value) => value > 128);
  assertEquals(await channels(), [true, true, true]);
  original.color.set(0xff0000);
  assertEquals(await channels(), [true, false, false]);
  model.material.color.set(0x00ff00);
  assertEquals(await channels(), [false, true, false]);
  original.visible = false;
  assertEquals(await channels(), [false, false, false]);

  let disposals = 0;
  model.material.addEventListener("dispose", () => disposals++);
  world.despawn(entity);
  assertStrictEquals(model.material, original);
  assertEquals([original.color.getHex(), disposals], [0x00ff00, 1]);
  game.dispose();
});

Deno.test("a material that replaces a lit one is lit once, and the old copy is freed", async () => {
  const { game, world, colorFrom, blocks } = bootRooms();
  const model = whiteBox();
  blocks().edit(10, 2, 3, "torch");
  world.spawn([Transform({ x: 14, y: 4, z: 4 }), NodeRef(model)]);
  const before = await colorFrom([14, 4, 8]);
  let disposals = 0;
  model.material.addEventListener("dispose", () => disposals++);
  model.material = model.material.clone();
  assertEquals(await colorFrom([14, 4, 8]), before);
  game.step(300);
  assertEquals(disposals, 1);
  game.dispose();
});

Deno.test("drawing light changes no digest", async () => {
  const digests = [];
  const drawing = [installRender(), installVoxelRender({ light: true, viewDistance: 8 })];
  for (const features of [[], drawing]) {
    const { game, world, colorFrom, blocks } = bootRooms(features);
    world.spawn([Transform({ x: 14, y: 3, z: 4 }), Renderable.from({ mesh: "box" })]);
    blocks().edit(15, 3, 3, "torch");
    game.step(2);
    if (features === drawing) await colorFrom([14, 4, 8]);
    game.step(2);
    digests.push(game.digest());
    game.dispose();
  }
  assertEquals(digests[0], digests[1]);
});

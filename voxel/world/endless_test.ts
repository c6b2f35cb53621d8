import { Game, GameRandom } from "@basalt/core";
import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import {
  type ColumnGenerator,
  installVoxels,
  VoxelMaterials,
  VoxelsChanged,
  VoxelWatcher,
  VoxelWorld,
  WORLD_LIMIT,
} from "../mod.ts";

const materials = new VoxelMaterials([
  { name: "steps", shape: "stairs" },
  { name: "water", fluid: { spread: 3 } },
]);

let generatedCount = 0;
const heightOf = (x: number, z: number) => 10 + (x * 3 + z * 5 & 15);
const ridges: ColumnGenerator = {
  name: "ridges",
  version: 1,
  materials: [{ name: "moss" }, { name: "water", color: 1 }],
  generateColumn(column) {
    generatedCount++;
    for (let z = column.minZ - 1; z <= column.minZ + 16; z++) {
      for (let x = column.minX - 1; x <= column.minX + 16; x++) {
        column.fill(x, z, -5, heightOf(x, z), "stone");
        column.set(x, heightOf(x, z) - 1, z, "moss");
      }
    }
  },
};
const terrain = { seed: 7, generator: ridges };
const endless = (cachedColumns?: number) =>
  VoxelWorld.endless({ chunksY: 2, materials, terrain, cachedColumns });
const reopen = (json: unknown) => VoxelWorld.fromJson(json, { materials, generators: [ridges] });

/** Edits around a corner of four chunk columns. */
function editAtRandom(blocks: VoxelWorld, random: GameRandom, origin: number) {
  const near = () => origin + Math.floor(random.next() * 40) - 20;
  const [x, y, z] = [near(), Math.floor(random.next() * 32), near()];
  const edits = [
    () => blocks.edit(x, y, z, "steps", { facing: "west" }),
    () => blocks.edit(x, y, z, "water", { level: 2 }),
    () => blocks.fillSphere([x, y, z], 4, "empty"),
    () => blocks.fillBox([x, 0, z], [x + 20, 16, z + 20], "stone"),
  ];
  edits[Math.floor(random.next() * edits.length)]();
}

Deno.test("an endless world has its terrain everywhere, and its generator's materials", () => {
  const blocks = endless();
  for (const at of [0, -1, -17, 1_000_000, -WORLD_LIMIT, WORLD_LIMIT - 1]) {
    assertEquals(blocks.heightAt(at, 3), heightOf(at, 3));
    assertEquals(blocks.get(-5, heightOf(-5, at) - 1, at), blocks.materials.idOf("moss"));
  }
  assertEquals(blocks.materials.get("water"), { ...materials.get("water"), color: 1 });
  assertStrictEquals(endless().materials, blocks.materials);
  assertEquals([blocks.get(0, -1, 0), blocks.get(0, 32, 0), blocks.sizeX], [0, 0, Infinity]);
});

Deno.test("it holds what a bounded world does, anywhere and with any cache", () => {
  const bounded = new VoxelWorld({ chunksX: 6, chunksY: 2, chunksZ: 6, materials, terrain });
  const places = [[endless(), 0], [endless(1), 0], [endless(5), -1_000_000]] as const;
  for (const [blocks, origin] of [[bounded, 32] as const, ...places]) {
    const random = new GameRandom(1);
    for (let edit = 0; edit < 200; edit++) editAtRandom(blocks, random, origin);
  }
  assertEquals(places[1][0].toJson(), places[0][0].toJson());
  for (const [edited, origin] of places) {
    const blocks = reopen(JSON.parse(JSON.stringify(edited.toJson())));
    assertEquals(blocks.digest(), edited.digest());
    for (let at = 0; at < 64 * 64 * 32; at++) {
      const x = at >> 11, y = at & 31, z = at >> 5 & 63;
      assert(blocks.blockAt(origin + x - 32, y, origin + z - 32) === bounded.blockAt(x, y, z));
    }
  }
});

Deno.test("an edit that is undone leaves nothing in the save", () => {
  const blocks = endless(1);
  const fresh = blocks.digest();
  blocks.edit(-40, 0, -40, "sand");
  assert(blocks.digest() !== fresh);
  blocks.get(500, 0, 500);
  blocks.edit(-40, 0, -40, "stone");
  assertEquals([blocks.digest(), blocks.toJson().edits], [fresh, []]);
});

Deno.test("a restore generates nothing again, and a watcher sees what it undid", () => {
  using game = Game.boot({ features: [installVoxels(() => endless(1))] });
  const blocks = () => game.world.resource(VoxelWorld);
  const watcher = new VoxelWatcher();
  for (let x = -5; x < 5; x++) blocks().edit(x * 1000, 0, -1, "sand");
  const snapshot = game.snapshot();
  assertEquals(watcher.changesIn(blocks()).chunks.length, 10);
  blocks().edit(-1000, 1, -1, "sand");
  watcher.changesIn(blocks());

  const before = generatedCount;
  game.restore(snapshot);
  assertEquals(watcher.changesIn(blocks()).chunks, [{ x: -63, y: 0, z: -1 }]);
  assertEquals([game.digest(), generatedCount], [snapshot.digest(), before]);
  game.load(game.save());
  game.step();
  assertEquals(game.world.events(VoxelsChanged)[0].edits[0].min, [-5000, 0, -1]);
});

Deno.test("blocks have facings and levels, and only those make a save format 2", () => {
  const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });
  blocks.edit(0, 0, 0, "steps");
  blocks.edit(1, 0, 0, "stone", { facing: "east" });
  assertEquals([blocks.toJson().version, blocks.blockAt(1, 0, 0).facing], [1, "north"]);
  assert(blocks.edit(0, 0, 0, "steps", { facing: "east" }));
  assertEquals(blocks.blockAt(0, 0, 0).boxes[1], { min: [0.5, 0.5, 0], max: [1, 1, 1] });
  assertEquals([blocks.get(0, 0, 0), blocks.toJson().version], [materials.idOf("steps"), 2]);
  blocks.edit(2, 0, 0, "water", { level: 1 });
  assertEquals(reopen(blocks.toJson()).blockAt(2, 0, 0).boxes[0].max, [1, 0.25, 1]);
});

Deno.test("what is past a limit or makes no sense is refused, and changes nothing", () => {
  const blocks = endless();
  const save = { ...blocks.toJson(), materials: ["stone"], variants: [""] };
  const shaped = (shape: unknown) => new VoxelMaterials([{ name: "odd", shape: shape as never }]);
  const whole = { min: [0, 0, 0], max: [1, 1, 1] };
  const refusals: [() => unknown, string][] = [
    [() => blocks.get(WORLD_LIMIT, 0, 0), "x must be from -2097152 to 2097151"],
    [() => blocks.heightAt(0, -WORLD_LIMIT - 1), "z must be from"],
    [() => blocks.fillBox([WORLD_LIMIT - 1, 0, 0], [WORLD_LIMIT + 1, 1, 1], "sand"), "the limit"],
    [() => blocks.fillSphere([0, 0, 0], 1e5, "sand"), "chunks at once"],
    [() => blocks.edit(0, 0, 0, "steps", { facing: "up" as never }), "one of north"],
    [() => blocks.edit(0, 0, 0, "water", { level: 4 }), "from 1 to 3"],
    [() => blocks.edit(0, 0, 0, "sand", { level: 1 }), "sand is not a fluid"],
    [() => blocks.chunks(), "endless world"],
    [() => shaped("pyramid"), 'shape must be "cube", "slab"'],
    [() => shaped([{ min: [0, 0, 0], max: [1, 0.3, 1] }]), "a whole sixteenth"],
    [() => shaped([whole, whole]), "shape[1] overlaps shape[0]"],
    [() => reopen({ ...save, edits: [[WORLD_LIMIT / 16, 0, 0, 0, 1, 0]] }), "past the limit"],
    [() => reopen({ ...save, variants: ["east"] }), "which that material cannot have"],
    [() => reopen({ ...save, variants: [] }), "variants does not match"],
  ];
  for (const [attempt, message] of refusals) assertThrows(attempt, Error, message);
  assertEquals(blocks.digest(), endless().digest());
});

import { Game, GameRandom } from "@basalt/core";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { endlessPlain, GROUND, materials, plain, reopen, settle } from "../fluid/fixtures_test.ts";
import {
  installVoxels,
  type VoxelMaterialOptions,
  VoxelMaterials,
  VoxelWorld,
  WORLD_LIMIT,
} from "../mod.ts";

function flowing(): VoxelWorld {
  const blocks = endlessPlain();
  blocks.edit(-3, GROUND, 5, "steps", { facing: "east" });
  blocks.edit(0, GROUND + 1, 0, "water");
  blocks.stepFluids();
  return blocks;
}

const ONE_CHUNK = { chunksX: 1, chunksY: 1, chunksZ: 1 };

Deno.test("pending flow is saved in one order, whatever the order of the edits", () => {
  const places = [40, -40, 7, 3];
  const [one, other] = [places, places.toReversed()].map((order) => {
    const blocks = endlessPlain();
    for (const at of order) blocks.edit(at, GROUND, -at, "water");
    return blocks.toJson();
  });
  assertEquals(one.flow?.length, 3);
  assertEquals(JSON.stringify(one), JSON.stringify(other));
  assertEquals(reopen(one).toJson(), one);

  // A run may cross columns, and may name voxels that have nothing to do.
  const flow = [[-1, 0, 0, 10, 40, 4095, 1]];
  const opened = reopen({ ...endlessPlain().toJson(), flow: [...flow, [0, 0, 0]] });
  assertEquals([opened.toJson().flow, opened.stepFluids(1), opened.stepFluids()], [flow, 40, 0]);
});

Deno.test("a bounded world writes format 2 only while it has a level, a facing or pending flow", () => {
  const blocks = new VoxelWorld({ ...ONE_CHUNK, materials });
  const keysOfFormat1 = Object.keys(blocks.toJson());
  blocks.edit(5, 5, 5, "steps");
  assertEquals(blocks.toJson().version, 1);
  blocks.edit(0, 0, 0, "water");
  assertEquals([blocks.toJson().version, blocks.toJson().flow], [2, [[0, 0, 0, 16, 1, 256, 1]]]);
  blocks.edit(1, 0, 0, "stone");
  blocks.edit(0, 0, 1, "stone");
  assertEquals([blocks.toJson().version, Object.keys(blocks.toJson())], [1, keysOfFormat1]);
});

Deno.test("a save opens after its materials became a fluid or gained a shape, and nothing flows", () => {
  const boot = (table: VoxelMaterialOptions[]) => {
    const makeWorld = () => new VoxelWorld({ ...ONE_CHUNK, materials: new VoxelMaterials(table) });
    return Game.boot({ features: [installVoxels(makeWorld)] });
  };
  using old = boot([{ name: "water", solid: false }, { name: "steps" }]);
  old.world.resource(VoxelWorld).edit(3, 3, 3, "water");
  old.world.resource(VoxelWorld).edit(9, 3, 3, "steps");
  old.step();
  const json = old.world.resource(VoxelWorld).toJson();

  using game = boot([{ name: "steps", shape: "stairs" }, { name: "water", fluid: {} }]);
  game.load(old.save());
  assertEquals(game.digest(), old.digest());
  game.step(30);
  for (const blocks of [game.world.resource(VoxelWorld), reopen(json)]) {
    assertEquals([blocks.blockAt(3, 3, 3).level, blocks.blockAt(9, 3, 3).boxes.length], [
      "source",
      2,
    ]);
    assertEquals([blocks.stepFluids(), blocks.toJson()], [0, json]);
  }
});

Deno.test("a malformed save, an unknown variant and a place past the limit each name their cause", () => {
  const save = flowing().toJson();
  const badFlow = "it is malformed: flow.0 is out of order, outside the world or not pairs";
  const past = WORLD_LIMIT / 16;
  const cases: [changes: object, message: string][] = [
    [{ flow: {} }, "flow is missing or of the wrong kind"],
    [{ flow: [7] }, "flow.0 is missing or of the wrong kind"],
    [{ flow: [[]] }, badFlow],
    [{ flow: [[0, 0, 0, 5]] }, badFlow],
    [{ flow: [[0, 2, 0, 5, 1]] }, badFlow],
    [{ flow: [[0, 0, 0, 4095, 2]] }, badFlow],
    [{ flow: [[0, 0, 0, 5, 0]] }, badFlow],
    [{ flow: [[0, 0, 0, 5, 3, 6, 1]] }, badFlow],
    [{ flow: [[0, 0, 0, "5", 1]] }, badFlow],
    [{ flow: [[1, 0, 0, 5, 1], [0, 0, 0, 5, 1]] }, "flow.1 is out of order"],
    [
      { flow: [[0, 0, -past - 1, 5, 1]] },
      "flow.0 is in the chunk at x 0 and z -131073, past the limit",
    ],
    [
      { edits: [[past, 0, 0, 5, 1, 0]] },
      "edits.0 is in the chunk at x 131072 and z 0, past the limit",
    ],
    [{ variants: save.variants!.map(() => "upwards") }, 'the facing or level "upwards"'],
    [{ materials: ["water"], variants: ["4"], edits: [] }, '"water" with the facing or level "4"'],
  ];
  for (const [changes, message] of cases) {
    assertThrows(() => reopen({ ...save, ...changes }), Error, message);
  }
});

Deno.test("a game that refuses a save's blocks stays as it was", () => {
  using saved = Game.boot({ features: [installVoxels(flowing)] });
  const cubes = new VoxelMaterials([{ name: "water", fluid: {} }, { name: "steps" }]);
  using game = Game.boot({ features: [installVoxels(() => endlessPlain({}, undefined, cubes))] });
  game.world.resource(VoxelWorld).edit(1, 20, 1, "water");
  const digest = game.digest();
  assertThrows(() => game.load(saved.save()), Error, '"steps" with the facing or level "east"');
  assertEquals(game.digest(), digest);
});

const ODD_VALUES = [
  -1,
  0,
  1,
  2,
  15,
  4095,
  4096,
  0.5,
  131_071,
  2 ** 32,
  1e300,
  null,
  "",
  "1",
  "west",
  [],
  {},
];

/** Changes, removes or repeats one item, anywhere in some JSON. */
function mutate(json: Record<string, unknown>, random: GameRandom): void {
  const key = random.pick(
    Object.keys(json).concat("flow" in json ? ["flow", "flow", "edits"] : []),
  );
  const value = json[key];
  if (Object.keys(Object(value)).length > 0 && typeof value === "object" && random.chance(0.9)) {
    return mutate(value as Record<string, unknown>, random);
  }
  if (random.chance(0.7)) json[key] = structuredClone(random.pick(ODD_VALUES));
  else if (Array.isArray(json)) json.splice(Number(key), 1, ...random.pick([[], [value, value]]));
  else delete json[key];
}

Deno.test("a damaged save is refused with its cause, or opens as a world that flows and saves", () => {
  const text = JSON.stringify(flowing().toJson());
  const random = new GameRandom(1);
  let openedCount = 0;
  for (let round = 0; round < 500; round++) {
    const json = JSON.parse(text);
    mutate(json, random);
    let blocks: VoxelWorld;
    try {
      blocks = VoxelWorld.fromJson(json, { materials, generators: [plain] });
    } catch (error) {
      const { message } = error as Error;
      assertStringIncludes(message, "Cannot open the voxel save: ");
      assert(!/Cannot read|is not (a function|iterable)|Invalid/.test(message), message);
      continue;
    }
    openedCount++;
    blocks.stepFluids();
    assertEquals(reopen(blocks.toJson()).toJson(), blocks.toJson());
    settle(blocks);
  }
  assert(openedCount > 20 && openedCount < 250, `${openedCount} opened`);
});

import { type Entity, Game, type GameBuilder, GameRandom, tag, type Vec3 } from "@basalt/core";
import { Transform, worldPoseOf } from "@basalt/scene";
import { assert, assertEquals, assertFalse, assertNotEquals, assertThrows } from "@std/assert";
import {
  endlessPlain,
  generated,
  GROUND,
  materials,
  plain,
  rowOf,
} from "../fluid/fixtures_test.ts";
import {
  ChunkLoader,
  claimInFluid,
  InFluid,
  installVoxels,
  VoxelMaterials,
  VoxelsChanged,
  VoxelWorld,
} from "../mod.ts";
import { loadedColumnsOf } from "./chunk_loader.ts";

const FULL = ".123S321.";
const STILL = "....S....";

function boot(makeWorld = () => endlessPlain(), other = (_: GameBuilder) => {}): Game {
  return Game.boot({ features: [installVoxels(makeWorld, { flow: { everyTicks: 1 } }), other] });
}

function bounded(): VoxelWorld {
  const terrain = { seed: 1, generator: plain };
  return new VoxelWorld({ chunksX: 6, chunksY: 2, chunksZ: 1, materials, terrain });
}

const pour = ({ world }: Game, x: number) => world.resource(VoxelWorld).edit(x, GROUND, 8, "water");
const poolAt = ({ world }: Game, x: number) =>
  rowOf(world.resource(VoxelWorld), x - 4, x + 4, GROUND, 8);

Deno.test("water moves a block every 12 ticks, and VoxelsChanged reports that in the same step", () => {
  using game = Game.boot({ features: [installVoxels(bounded)] });
  pour(game, 8);
  game.step(11);
  game.world.events(VoxelsChanged);
  assertEquals(poolAt(game, 8), STILL);
  game.step();
  assertEquals(game.world.events(VoxelsChanged).map(({ edits }) => edits), [
    [{ min: [7, GROUND, 7], max: [10, GROUND + 1, 10] }],
  ]);
  game.step(24);
  assertEquals(poolAt(game, 8), FULL);
});

Deno.test("in an endless world water flows only near a loader, and resumes when one comes", () => {
  using game = boot();
  const far = -1_000_008;
  for (const x of [8, 15, far]) pour(game, x);
  game.step(5);
  assertEquals(poolAt(game, far), STILL);

  const player = game.world.spawn([Transform({ x: 8, z: 8 }), ChunkLoader({ radius: 0 })]);
  game.step(5);
  assertEquals([poolAt(game, 15).slice(1), poolAt(game, far)], ["123S....", STILL]);

  game.load(game.save());
  game.world.get(player, ChunkLoader).radius = 1;
  game.step(5);
  assertEquals(poolAt(game, 15).slice(1), "123S321.");
  game.world.setParent(player, game.world.spawn([Transform({ x: far })]));
  game.step(5);
  assertEquals([poolAt(game, far), game.world.resource(VoxelWorld).toJson().flow], [
    FULL,
    undefined,
  ]);
});

Deno.test("a bounded world flows everywhere until it has a loader, and a transient one is none", () => {
  using game = boot(bounded);
  game.world.spawn([Transform, ChunkLoader({ radius: 0 })], { transient: true });
  pour(game, 56);
  game.step(5);
  game.world.spawn([Transform, ChunkLoader({ radius: 16 })]);
  for (const x of [24, 88]) pour(game, x);
  game.step(5);
  assertEquals([24, 56, 88].map((x) => poolAt(game, x)), [FULL, FULL, STILL]);
});

Deno.test("a loader loads every column within its radius, and a radius past the limit is refused", () => {
  using game = boot();
  const { world } = game;
  const loader = world.spawn([Transform({ x: -0.5, z: 31.9 }), ChunkLoader({ radius: 40 })]);
  const loaded = loadedColumnsOf(world);
  assertEquals([[-4, 1], [2, 1], [-1, 4], [3, 1], [2, 4]].map(([x, z]) => loaded.has(x, z)), [
    true,
    true,
    true,
    false,
    false,
  ]);
  world.get(loader, Transform).x = -15;
  assert(loadedColumnsOf(world) === loaded);
  world.get(loader, Transform).x = NaN;
  assertEquals(loadedColumnsOf(world).columns, []);
  for (const radius of [257, -1, NaN]) {
    world.get(loader, ChunkLoader).radius = radius;
    assertThrows(() => game.step(), Error, "must be from 0 to 256");
  }
});

Deno.test("pending flow is in the digest, and goes on alike after a rewind", () => {
  using game = boot(bounded);
  using still = boot(bounded);
  pour(game, 8);
  const { flow: _, ...withoutFlow } = game.world.resource(VoxelWorld).toJson();
  const open = (json: unknown) => VoxelWorld.fromJson(json, { materials, generators: [plain] });
  still.world.insert(open(withoutFlow));
  game.world.insert(open(game.world.resource(VoxelWorld).toJson()));
  assertNotEquals(game.digest(), still.digest());

  game.step();
  const snapshot = game.snapshot();
  game.step(3);
  const digest = game.digest();
  game.rewind(snapshot);
  game.step(3);
  assertEquals([game.digest(), poolAt(game, 8)], [digest, FULL]);
});

Deno.test("waiting water, still entities and snapshots generate nothing, however far apart", () => {
  using game = boot(() => endlessPlain({}, 1));
  game.world.spawn([Transform({ y: 20 }), ChunkLoader]);
  for (let x = 1000; x < 20_000; x += 1000) {
    pour(game, x);
    game.world.spawn([Transform({ x, y: GROUND, z: 8 })]);
  }
  game.step();
  const before = generated.count;
  game.step(20);
  game.restore(game.snapshot());
  game.step(20);
  assertEquals([generated.count, game.world.query(InFluid).count()], [before, 19]);
});

Deno.test("a game with no fluid gains no system and no type", () => {
  const dry = new VoxelMaterials([{ name: "steps", shape: "stairs" }]);
  const saveOf = (table: VoxelMaterials) => {
    using game = boot(() =>
      new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials: table })
    );
    game.world.spawn([Transform]);
    game.step(2);
    return new TextDecoder().decode(game.save());
  };
  assertFalse(/flow|fluid/i.test(saveOf(dry)));
  assert(/flow|fluid/i.test(saveOf(materials)));
});

Deno.test("InFluid follows moves, edits, parents, restores and new worlds, as fluidAt does", () => {
  using game = boot();
  const { world } = game;
  const random = new GameRandom(3);
  const place =
    (): Vec3 => [random.range(-3, 3), GROUND + random.range(0, 1.2), random.range(-3, 3)];
  const spawn = () => world.spawn([Transform.from({ position: place() })]);
  const cart = world.spawn([Transform, ChunkLoader]);
  const entities = Array.from({ length: 30 }, spawn);
  let snapshot = game.snapshot();
  const acts: ((entity: Entity) => unknown)[] = [
    (entity) => world.add(entity, Transform.from({ position: place() })),
    (entity) => world.remove(entity, Transform),
    (entity) => world.setParent(entity, cart),
    () => world.get(cart, Transform).x = random.range(-2, 2),
    () => world.resource(VoxelWorld).edit(random.int(-2, 2), GROUND, random.int(-2, 2), "water"),
    () => world.resource(VoxelWorld).fillBox([-9, GROUND, -9], [9, GROUND + 1, 9], "empty"),
    () => random.chance(0.3) && world.insert(endlessPlain({ seaDepth: random.int(0, 2) })),
    () => snapshot = game.snapshot(),
    () => game.restore(snapshot),
    () => {},
  ];
  const seen = new Set<boolean>();
  for (let round = 0; round < 300; round++) {
    random.pick(acts)(random.pick(entities));
    game.step();
    for (const entity of entities) {
      const at = world.has(entity, Transform) ? worldPoseOf(world, entity) : undefined;
      const expected = !!at && !!world.resource(VoxelWorld).fluidAt([at.x, at.y, at.z]);
      assertEquals(world.has(entity, InFluid), expected, `in round ${round}`);
      seen.add(expected);
    }
  }
  assertEquals(seen.size, 2);
});

Deno.test("InFluid is left alone on a claimed entity, and on a transient one", () => {
  const Ship = tag("Ship");
  using game = boot(
    () => endlessPlain({ seaDepth: 2 }),
    ({ world }) => claimInFluid(world, [Ship]),
  );
  const { world } = game;
  const sunk = world.spawn([Ship, Transform({ y: GROUND })]);
  const flying = world.spawn([Ship, Transform({ y: 30 }), InFluid]);
  const bubble = world.spawn([Transform({ y: GROUND })], { transient: true });
  const tags = () => [sunk, flying, bubble].map((entity) => world.has(entity, InFluid));
  game.step();
  assertEquals(tags(), [false, true, false]);
  for (const ship of [sunk, flying]) world.remove(ship, Ship);
  game.step();
  assertEquals(tags(), [true, false, false]);
});

Deno.test("bad flow options are refused", () => {
  const install = (flow: object) => () => installVoxels(bounded, { flow });
  assertThrows(install({ everyTicks: 0 }), Error, "flow.everyTicks must be");
  assertThrows(install({ maxChanges: 2e6 }), Error, "flow.maxChanges must be at most");
  assertThrows(install({ speed: 1 }), Error, "speed");
});

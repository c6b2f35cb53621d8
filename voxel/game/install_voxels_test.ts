import { diff, type Feature, Game, Schedules, type World } from "@basalt/core";
import { assertDeterministic } from "@basalt/core/testing";
import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { emptyWorld, wrong } from "../fixtures_test.ts";
import {
  installVoxelNavigation,
  installVoxels,
  type VoxelGenerator,
  VoxelMaterials,
  VoxelNavigation,
  Voxels,
  VoxelsChanged,
  VoxelWorld,
} from "../mod.ts";

const hilly = (world: World) =>
  new VoxelWorld({
    chunksX: 2,
    chunksY: 1,
    chunksZ: 2,
    terrain: { seed: world.random.int(0, 1e6) },
  });
const FEATURES = [installVoxelNavigation(), installVoxels(hilly)];
const blocksOf = (game: Game) => game.world.resource(VoxelWorld);

Deno.test("a step's edits, and the host's before it, reach postPhysics as one event", () => {
  const log: string[] = [];
  const install: Feature = (game) =>
    game.addSystem(
      Schedules.fixedUpdate,
      (world) => world.tick === 1 && world.resource(VoxelWorld).edit(20, 15, 20, "sand"),
    )
      .addSystem(Schedules.postPhysics, (world) => {
        for (const { edits } of world.events(VoxelsChanged)) {
          log.push(`${world.tick}: ${edits.map(({ min }) => min).join(" ")}`);
        }
      });
  const game = Game.boot({ features: [install, FEATURES] });
  blocksOf(game).edit(1, 15, 1, "sand");
  const snapshot = game.snapshot();
  game.step(3);
  game.restore(snapshot);
  game.step(3);
  assertEquals(log, ["1: 1,15,1 20,15,20", "1: 1,15,1 20,15,20"]);
});

Deno.test("the blocks are in the digest, and navigation follows edits and restores at once", () => {
  const game = Game.boot({ features: FEATURES });
  const navigation = game.world.resource(VoxelNavigation);
  const crosses = () => navigation.isReachable([1, 16, 1], [30, 16, 30]);
  const open = game.snapshot();
  assert(crosses());
  blocksOf(game).fillBox([15, 0, 0], [17, 16, 32], Voxels.stone);
  const closed = game.snapshot();
  assertNotEquals(closed.digest(), open.digest());
  assertEquals(diff(open, closed)[0].component, "voxel.VoxelWorld");
  for (const [snapshot, expected] of [[open, true], [closed, false], [open, true]] as const) {
    game.restore(snapshot);
    assertEquals([crosses(), navigation.digest()], [
      expected,
      new VoxelNavigation(blocksOf(game)).digest(),
    ]);
    blocksOf(game).edit(3, 14, 3, Voxels.stone);
  }
});

Deno.test("a save opens in a game of another seed and size, and holds no blocks", () => {
  const game = Game.boot({ features: FEATURES, seed: 1 });
  const other = Game.boot({
    features: [installVoxels(() => emptyWorld(1, 1, 1)), installVoxelNavigation()],
  });
  blocksOf(game).fillSphere([9, 8, 9], 2, Voxels.empty);
  other.world.resource(VoxelNavigation).digest();
  other.load(game.save());
  const state = (
    game: Game,
  ) => [game.digest(), blocksOf(game).digest(), game.world.resource(VoxelNavigation).digest()];
  assertEquals(state(other), state(game));
  assert(game.save().length < 3000);
});

Deno.test("a restore does not generate the terrain again", () => {
  let runs = 0;
  const generator: VoxelGenerator = {
    name: "slab",
    version: 1,
    generate: (blocks) => void (runs += blocks.fillBox([0, 0, 0], [1, 1, 1], 1)),
  };
  const game = Game.boot({
    features: [
      installVoxels(() =>
        new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, terrain: { seed: 1, generator } })
      ),
    ],
  });
  const snapshot = game.snapshot();
  blocksOf(game).edit(0, 0, 0, Voxels.empty);
  game.restore(snapshot);
  assertEquals([runs, blocksOf(game).get(0, 0, 0)], [1, Voxels.stone]);
});

Deno.test("a save with a material that the game lacks is refused, and the blocks stay", () => {
  const materials = new VoxelMaterials([{ name: "lava" }]);
  const size = { chunksX: 1, chunksY: 1, chunksZ: 1 };
  const source = Game.boot({
    features: [installVoxels(() => new VoxelWorld({ ...size, materials }))],
  });
  const game = Game.boot({ features: FEATURES });
  const blocks = blocksOf(game);
  blocksOf(source).edit(0, 0, 0, "lava");
  assertThrows(() => game.load(source.save()), Error, 'it has the material "lava"');
  assert(blocksOf(game) === blocks);
});

Deno.test("a game that digs and finds paths is deterministic", () => {
  const dig = (world: World) => {
    const { random } = world;
    const path =
      world.resource(VoxelNavigation).findPath([1, 16, 1], [30, 16, 30], { partial: true }) ?? [];
    const { x, y, z } = path[random.int(0, path.length + 1)] ?? { x: 9, y: 8, z: 9 };
    world.resource(VoxelWorld).fillSphere(
      [x, y, z],
      1.5,
      random.chance(0.5) ? Voxels.empty : Voxels.sand,
    );
  };
  assertDeterministic({
    features: [
      FEATURES,
      (game) => game.addSystem(Schedules.fixedUpdate, dig).addSystem(Schedules.postPhysics, dig),
    ],
    ticks: 40,
  });
});

Deno.test("a world in place of a function, and a second world, are refused", () => {
  assertThrows(
    () => installVoxels(wrong(emptyWorld())),
    Error,
    "a function that makes a VoxelWorld",
  );
  assertThrows(
    () => Game.boot({ features: [({ world }) => world.insert(emptyWorld()), FEATURES] }),
    Error,
    "already has a VoxelWorld",
  );
});

Deno.test("a game's world cannot be drained, reused, or replaced by one that its saves could not open", () => {
  const game = Game.boot({ features: FEATURES });
  const blocks = blocksOf(game);
  const size = { chunksX: 1, chunksY: 1, chunksZ: 1 };
  assertThrows(() => blocks.drainChanges(), Error, "Read its VoxelsChanged events");
  assertThrows(
    () => Game.boot({ features: [installVoxels(() => blocks)] }),
    Error,
    "Make a new one each time",
  );
  game.world.insert(emptyWorld());
  assertThrows(() => game.save(), Error, "must all share its first world's material table");
  game.world.insert(
    new VoxelWorld({
      ...size,
      terrain: { seed: 1, generator: { name: "cave", version: 1, generate() {} } },
    }),
  );
  assertThrows(() => game.save(), Error, "the generator cave is not among those given");
});

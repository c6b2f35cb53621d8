/** Crowds on random blocks, and at ten times the usual size. */
import { type Entity, Game, GameRandom } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { ChunkLoader, installVoxels, VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { CrowdAgent, CrowdStats, installCrowd } from "@basalt/voxel/crowd";
import { assert, assertEquals } from "@std/assert";
import { checkNoneInBlocks, Field, FLOOR } from "../../voxel/crowd/fixtures.ts";

const SHAPES = ["stone", "stone", "slab", "stairs", "water", "empty"];

function scatter({ blocks }: Field, random: GameRandom, count: number, materials: string[]): void {
  for (let placed = 0; placed < count; placed++) {
    const [x, y, z] = [random.int(0, 31), FLOOR + random.int(-2, 3), random.int(0, 31)];
    const end = [x + random.int(1, 2), y + random.int(1, 2), z + random.int(1, 2)] as const;
    const facing = random.pick(["north", "east", "south", "west"] as const);
    blocks.fillBox([x, y, z], end, random.pick(materials), { facing });
  }
}

function spot({ blocks }: Field, random: GameRandom): [x: number, z: number, y: number] {
  const x = random.int(1, 30), z = random.int(1, 30);
  return [x + 0.5, z + 0.5, blocks.heightAt(x, z)];
}

function settle(field: Field, agents: readonly Entity[], ticks: number): void {
  field.run(ticks, () => agents.every((agent) => field.agent(agent).status !== "moving"));
}

Deno.test("among random cubes an agent arrives just when navigation finds a path", () => {
  const outcomes = new Set<boolean>();
  for (let seed = 0; seed < 150; seed++) {
    const random = new GameRandom(seed);
    const field = new Field();
    scatter(field, random, 500, ["stone"]);
    const [x, z, y] = spot(field, random);
    const [toX, toZ, toY] = spot(field, random);
    const walker = field.spawn(x, z, { speed: 6 }, y);
    field.agent(walker).goTo(toX, toY, toZ);
    settle(field, [walker], 3000);
    const hasPath = new VoxelNavigation(field.blocks).isReachable([x, y, z], [toX, toY, toZ]);
    assertEquals([seed, field.agent(walker).status], [seed, hasPath ? "arrived" : "blocked"]);
    outcomes.add(hasPath);
  }
  assertEquals(outcomes.size, 2);
});

Deno.test("agents of any size are never in a block while random shapes come and go, and then settle", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = new GameRandom(seed);
    const field = new Field();
    scatter(field, random, 200, SHAPES);
    const target = field.marker(...spot(field, random));
    const agents = Array.from({ length: 16 }, () => {
      const [x, z, y] = spot(field, random);
      const radius = random.pick([0.2, 0.3, 0.3, 0.5, 0.7]);
      const climb = random.pick([0.5, 1, 2]);
      return field.spawn(x, z, { target, radius, climb, reach: 6, speed: random.range(3, 8) }, y);
    });
    for (let round = 0; round < 40; round++) {
      scatter(field, random, 4, [...SHAPES, "pane"]);
      field.run(3);
    }
    field.run(900);
    const moving = agents.filter((agent) => field.agent(agent).status === "moving");
    assert(moving.length <= 2, `with seed ${seed}, ${moving.length} never settle`);
  }
});

Deno.test("300 agents pass one door", () => {
  const field = new Field({ chunks: 3 });
  field.wall(24, 0, 25, 48);
  field.wall(24, 24, 25, 25, 2, "empty");
  const agents = field.spawnGroup(300, 4.5, 15.5);
  for (const agent of agents) field.agent(agent).goTo(38, FLOOR, 24);
  field.game.step(7000);
  assert(agents.every((agent) => field.at(agent)[0] > 25));
  assertEquals(new Set(field.arrivals.map(({ agent }) => agent)).size, 300);
});

Deno.test("1,000 agents round a hut are all blocked, come to rest, and cause no more events", () => {
  const field = new Field({ chunks: 6 });
  field.hut(45, 45, 7);
  const target = field.marker(48.5, 48.5);
  const agents = [[20, 20], [60, 20], [20, 60], [60, 60]]
    .flatMap(([x, z]) => field.spawnGroup(250, x, z, { target }));
  field.game.step(1200);
  checkNoneInBlocks(field.world);
  assert(agents.every((agent) => field.agent(agent).status === "blocked"));
  assert(agents.every((agent) => field.distance(agent, target) < 20));
  const before = [field.blockings.length, agents.map((agent) => field.at(agent))];
  field.game.step(60);
  assertEquals([field.blockings.length, agents.map((agent) => field.at(agent))], before);
});

Deno.test("2,500 agents, more than can have searches, each reach a point of their own", () => {
  const field = new Field({ chunks: 7, searchSteps: 20_000 });
  const agents = Array.from({ length: 2500 }, (_, index) => {
    const x = 2.5 + 2 * (index % 50), z = 2.5 + 2 * Math.floor(index / 50);
    const agent = field.spawn(x, z);
    field.agent(agent).goTo(x + 5, FLOOR, z + 3);
    return agent;
  });
  field.game.step(2);
  assertEquals(field.world.resource(CrowdStats).searches, 2048);
  field.runUntil("arrived", agents, 600);
  field.game.step(60);
  assertEquals(field.world.resource(CrowdStats).searches, 0);
});

Deno.test("a horde hunts eight players through wilderness 1,000 km out, and a load changes nothing", () => {
  const makeWorld = () => VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7 } });
  const features = [installVoxels(makeWorld), installCrowd()];
  using game = Game.boot({ features });
  const { world } = game;
  const random = new GameRandom(1);
  const standing = (x: number, z: number) =>
    Transform({ x, y: world.resource(VoxelWorld).heightAt(Math.floor(x), Math.floor(z)), z });
  const players = Array.from(
    { length: 8 },
    (_, index) => world.spawn([standing(-1e6 + 5 * index, 0), ChunkLoader({ radius: 32 })]),
  );
  world.spawnMany(500, (index) => [
    standing(-1e6 + random.range(-15, 50), random.range(-25, 25)),
    CrowdAgent({ target: players[index % 8] }),
  ]);

  function play({ world }: Game): void {
    const blocks = world.resource(VoxelWorld);
    const player = world.get(players[world.tick % 8], Transform);
    player.z += 0.3;
    const x = Math.floor(player.x), z = Math.floor(player.z);
    player.y = blocks.heightAt(x, z);
    blocks.edit(x + 2, player.y, z - 2, "stone");
  }

  using loaded = Game.boot({ features });
  for (let tick = 0; tick < 360; tick++) {
    if (tick % 120 === 0) loaded.load(game.save());
    for (const each of [game, loaded]) {
      play(each);
      each.step();
    }
    if (tick % 20 !== 19) continue;
    checkNoneInBlocks(world);
    assertEquals(loaded.digest(), game.digest());
  }
  assert(game.save().length < 200_000);
});

import { actions, GameRandom, Schedules, type World } from "@basalt/core";
import { Character, installPhysics, loadRapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import { voxelEdits } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  assertInStep,
  blocksOf,
  editAround,
  editsNear,
  endlessPlain,
  Player,
  RADIUS,
  scramble,
  startBlocks,
} from "./voxel_fixtures.ts";

const CASES = [
  { seed: 1, radius: RADIUS, bytesPerUpdate: 8192 },
  { seed: 2, radius: RADIUS, bytesPerUpdate: 40 },
  { seed: 3, radius: 70, bytesPerUpdate: 200 },
  { seed: 4, radius: Infinity, bytesPerUpdate: 100 },
];

for (const { seed, ...options } of CASES) {
  Deno.test(`each client ends with exactly the server's blocks in its interest, seed ${seed}`, () => {
    const random = new GameRandom(seed);
    using net = startBlocks({
      network: { latency: 0.08, jitter: 0.1, seed },
      protocol: { streams: [voxelEdits(options)] },
    });
    const visitors = [0, 30, -1_000_000].map((x) => {
      const visitor = net.join([x, 14, -5]);
      net.stepUntil(() => visitor.client.status === "playing");
      return visitor;
    });
    let snapshot = net.host.snapshot();
    let compared = 0;
    for (let round = 0; round < 8; round++) {
      for (let tick = 0; tick < 90; tick++) {
        const visitor = random.pick(visitors);
        const [x, y, z] = visitor.at;
        editAround(blocksOf(net.host), visitor.at, 70, random);
        visitor.moveTo([x + random.int(-9, 10), y, z + random.int(-9, 10)]);
        if (random.chance(0.01)) visitor.moveTo(random.pick(visitors).at);
        if (random.chance(0.004)) visitor.moveTo([x + 100_000, y, z]);
        if (random.chance(0.004)) visitor.cut();
        if (round === 3 && tick === 30) net.host.rewind(snapshot);
        if (round === 5 && tick === 30) net.host.load(net.host.save());
        if (round === 6 && tick === 30) net.host.world.insert(endlessPlain(3));
        net.step();
      }
      if (round === 1) snapshot = net.host.snapshot();
      for (const visitor of visitors) visitor.moveTo(visitor.at);
      // Until the water is at rest, and nothing but heartbeats has been sent for a while.
      net.stepUntil(() => {
        for (const { received } of visitors) received.length = 0;
        net.step(45);
        return visitors.every(({ client, received }) =>
          client.status === "playing" && received.length <= 1
        );
      });
      for (const visitor of visitors) {
        assertInStep(net.host, visitor, options.radius);
        compared += editsNear(net.host, visitor.at, options.radius).length;
      }
    }
    assert(compared > 150, `only ${compared} chunks were compared`);
  });
}

Deno.test("a world of over 1 MiB of edits, and a fill of 4,000 chunks, arrive in small messages", () => {
  using net = startBlocks({ protocol: { interest: undefined } });
  const blocks = blocksOf(net.host);
  for (let chunk = 0; chunk < 300; chunk++) scramble(blocks, [chunk % 20, 1, chunk / 20 | 0]);
  const visitor = net.join([8, 40, 8]);
  net.step(200);
  blocks.fillBox([-1600, 0, -320], [0, 32, 0], "sand");
  net.step(500);
  assertEquals(blocksOf(visitor.game).digest(), blocks.digest());
  assert(visitor.received.reduce((total, { length }) => total + length, 0) > 1 << 20);
  assert(visitor.received.every(({ length }) => length < 20_000));
});

Deno.test("a client that travels 5 km over built land keeps only what is near", () => {
  using net = startBlocks();
  blocksOf(net.host).fillBox([-5000, 13, -2], [0, 14, 2], "sand");
  const visitor = net.join([0, 14, 0]);
  for (let x = 0; x > -5000; x -= 5) {
    visitor.moveTo([x, 14, 0]);
    net.step();
    assert(blocksOf(visitor.game).toJson().edits.length <= 22);
  }
  net.step(9);
  assertInStep(net.host, visitor);
});

Deno.test("a predicted character stands on a block that arrived, and falls when it is dug", async () => {
  const Action = actions("Action", ["moveX"]);
  function steer(world: World): void {
    world.query(Player, Character).each((_, { seat }, character) => {
      character.walk(4 * world.axes(Action, seat).value("moveX"), 0);
    });
  }
  using net = startBlocks({
    network: { latency: 0.1 },
    features: [
      installPhysics({ rapier: await loadRapier() }),
      installVoxelCollision(),
      (game) => game.addSystem(Schedules.fixedUpdate, steer),
    ],
    protocol: {
      actions: [Action],
      predict: {
        character: Player,
        components: [Transform, { type: Character, entities: ["ground", "bumps"] }],
        systems: [steer],
      },
    },
  });
  const blocks = blocksOf(net.host);
  blocks.fillBox([-4, 19, -4], [20, 20, 4], "sand");
  const { game, client } = net.join([0.5, 20, 0.5]);
  net.host.world.add(net.playerOf(1), new Character());
  net.step(60);
  blocks.fillBox([4, 20, -4], [5, 23, 4], "stone");
  net.step(30);
  const corrections = client.corrections;
  game.world.axes(Action).setValue("moveX", 1);
  net.step(90);
  const shown = () => game.world.get(client.character!, Transform);
  assertAlmostEquals(shown().x, 3.7, 0.05);
  assertAlmostEquals(shown().y, 20, 0.05);
  assertEquals(client.corrections, corrections);

  game.world.axes(Action).setValue("moveX", 0);
  blocks.fillBox([-4, 19, -4], [20, 20, 4], "empty");
  net.step(150);
  assertAlmostEquals(shown().y, 13, 0.05);
});

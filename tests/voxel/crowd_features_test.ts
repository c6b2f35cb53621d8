/** Crowds together with physics, culling, replication and recordings. */
import { type Feature, Game, Schedules } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { assertDeterministic } from "@basalt/core/testing";
import { installCulling } from "@basalt/culling";
import {
  Character,
  Collider,
  CollisionStarted,
  installPhysics,
  loadRapier,
  Physics,
  RigidBody,
} from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Camera, CullState, Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { CrowdAgent, installCrowd } from "@basalt/voxel/crowd";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Field, FLOOR } from "../../voxel/crowd/fixtures.ts";

const rapier = await loadRapier();

Deno.test("an agent with a kinematic collider is hit by rays and arrows, and walks as it did without", () => {
  const plain = new Field();
  const field = new Field({ features: [installPhysics({ rapier }), installVoxelCollision()] });
  using game = field.game;
  const { world } = game;
  const [zombie, twin] = [field, plain].map((each) =>
    each.spawn(4, 8, { target: each.marker(28, 8) })
  );
  world.add(zombie, [RigidBody.kinematic(), Collider.capsule(0.3, 1.8, { position: [0, 0.9, 0] })]);
  field.run(120);
  const [x] = field.at(zombie);
  const hit = world.resource(Physics).raycast(
    [20, FLOOR + 1, field.at(zombie)[2]],
    [-1, 0, 0],
    20,
  )!;
  assertEquals(hit.entity, zombie);
  assertAlmostEquals(hit.point[0], x + 0.3, 0.01);

  const arrow = world.spawn([
    Transform({ x: 20, y: FLOOR + 1.4, z: field.at(zombie)[2] }),
    RigidBody.dynamic({ velocity: [-40, 0, 0], ccd: true }),
    Collider.ball(0.05),
  ]);
  const ticks = field.run(
    30,
    () =>
      world.events(CollisionStarted).some(({ a, b }) =>
        [a, b].every((each) => each === zombie || each === arrow)
      ),
  );
  plain.run(120 + ticks);
  assertEquals(field.at(zombie), plain.at(twin));
});

Deno.test("agents with colliders trap a character, unless it leaves out their layer", () => {
  for (const layers of [1, 2]) {
    const field = new Field({ features: [installPhysics({ rapier }), installVoxelCollision()] });
    using game = field.game;
    const player = field.marker(16, 16);
    game.world.add(player, new Character({ collidesWith: 1 }));
    for (let index = 0; index < 10; index++) {
      const [x, z] = [16 + 3 * Math.cos(index * 2.4), 16 + 3 * Math.sin(index * 2.4)];
      game.world.add(field.spawn(x, z, { target: player }), [
        RigidBody.kinematic({ shoves: false }),
        Collider.capsule(0.3, 1.8, { position: [0, 0.9, 0], layers }),
      ]);
    }
    game.step(120);
    game.world.get(player, Character).walk(4, 0);
    game.step(90);
    assertEquals(field.at(player)[0] > 21, layers === 2);
  }
});

Deno.test("culling stops an agent that is far from the camera, until the camera comes", () => {
  const field = new Field({ chunks: 4, features: [installCulling({ activeDistance: 10 })] });
  const eye = field.world.spawn([Transform({ y: FLOOR }), Camera.perspective({})]);
  const zombie = field.spawn(50, 50, { target: field.marker(45, 50) });
  field.world.add(zombie, CullState);
  field.run(30);
  assertEquals(field.at(zombie), [50, FLOOR, 50]);
  field.world.get(eye, Transform).setPosition([48, FLOOR, 50]);
  field.runUntil("arrived", [zombie], 200);
});

function makeBlocks(): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1 });
  blocks.fillBox([0, 0, 0], [32, 1, 16], "grass");
  blocks.fillBox([8, 1, 0], [9, 4, 7], "stone");
  return blocks;
}

const installChase: Feature = (game) =>
  game.addSystem(Schedules.startup, (world) => {
    const target = world.spawn([Transform({ x: 14, y: 1, z: 4 })]);
    world.spawnMany(
      3,
      (index) => [Transform({ x: 3, y: 1, z: 3 + index }), CrowdAgent({ target })],
    );
  });
const features = [installVoxels(makeBlocks), installCrowd({ searchSteps: 64 }), installChase];

Deno.test("a client shows the server's agents, and moves none itself", () => {
  const horde = protocol("Horde", {
    components: [Transform, { type: CrowdAgent, fields: ["vx", "vz", "statusCode"] }],
  });
  using host = Game.boot({ features });
  using game = Game.boot({ features });
  const server = new NetServer(host, horde, {});
  const network = new LocalNetwork({ latency: 0.05 });
  new NetClient(game, horde, { connect: () => network.connect(server) });
  const describe = ({ world }: Game) =>
    world.query(CrowdAgent).entities().map((entity) => [
      world.get(entity, CrowdAgent).status,
      ...world.get(entity, Transform).getPosition().map((value) => value.toFixed(2)),
    ]);
  network.step([host, game], 60);
  game.world.query(CrowdAgent).each((_, agent) => {
    assert(agent.status === "moving" && agent.vx > 1);
  });
  // The client has no such floor, so an agent that it simulated would be lifted out of it.
  game.world.resource(VoxelWorld).fillBox([0, 1, 0], [32, 3, 16], "stone");
  const local = game.world.spawn([Transform({ x: 20, y: 1, z: 8 }), CrowdAgent]);
  network.step([host, game], 360);
  assertEquals(game.world.get(local, Transform).y, 1);
  game.world.despawn(local);
  assertEquals(describe(game), describe(host));
  assert(describe(game).some(([status]) => status === "arrived"));
});

Deno.test("a crowd is the same after loads, and at any frame rate", () => {
  assertDeterministic({ features, ticks: 90 });
});

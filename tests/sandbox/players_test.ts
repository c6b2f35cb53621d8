import { type Entity, type GameBuilder, Schedules } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { Character, installPhysics } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import { Voxels, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  CommandObeyed,
  CommandRefused,
  FellOut,
  Join,
  Leave,
} from "../../examples/sandbox/events.ts";
import { sandbox } from "../../examples/sandbox/game.ts";
import {
  aimedBlock,
  Gaze,
  MAX_PITCH,
  Player,
  playerBundle,
  steerPlayers,
} from "../../examples/sandbox/players.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { installTerrain } from "../../examples/sandbox/terrain.ts";
import { assertNear, bootLawn, LAWN, placeOf, rapier } from "./fixtures.ts";

/** It stands at 32.5 on x and z, facing -Z. */
function join(game: TestGame, seat = 0): Entity {
  game.send(new Join(seat));
  game.step(3);
  return game.world.query(Player).eachUntil((_entity, player) => player.seat === seat)!;
}

Deno.test("a player walks the way it faces, and no faster on a diagonal", () => {
  using game = bootLawn();
  const player = join(game);
  const axes = game.world.axes(Action);
  axes.setValue("moveZ", -1);
  game.step(60);
  assertNear(game, player, [32.5, LAWN, 28]);
  axes.addDelta("lookX", -Math.PI / 4);
  axes.setValue("moveX", 1e300);
  game.step(60);
  assertNear(game, player, [37, LAWN, 28]);
});

Deno.test("a player jumps up one block, but not two", () => {
  using game = bootLawn();
  const player = join(game);
  const blocks = game.world.resource(VoxelWorld);
  blocks.fillBox([30, LAWN, 20], [35, LAWN + 1, 31], "stone");
  blocks.fillBox([30, LAWN, 20], [35, LAWN + 3, 28], "stone");
  game.world.axes(Action).setValue("moveZ", -1);
  game.step(40);
  assertNear(game, player, [32.5, LAWN, 31.3]);
  for (let jumps = 0; jumps < 2; jumps++) {
    game.world.buttons(Action).tap("jump");
    game.step(60);
    assertNear(game, player, [32.5, LAWN + 1, 28.3]);
  }
});

Deno.test("a player digs the block under its feet, and drops into the hole", () => {
  using game = bootLawn();
  const player = join(game);
  game.world.axes(Action).addDelta("lookY", -9);
  game.world.buttons(Action).setPressed("dig", true);
  game.step(40);
  assertEquals(game.world.resource(VoxelWorld).get(32, LAWN - 1, 32), Voxels.empty);
  assertNear(game, player, [32.5, LAWN - 1, 32.5]);
});

Deno.test("a player builds its material on the face in sight, within reach and not on itself", () => {
  using game = bootLawn();
  join(game);
  const { world } = game;
  const blocks = world.resource(VoxelWorld);
  const obeyed = game.collect(CommandObeyed);
  const refused = game.collect(CommandRefused);
  world.buttons(Action).tap("next");
  // The ground is 8 m off, then 2.5 m, and then underfoot.
  for (const delta of [-0.2, -0.5, -1]) {
    world.axes(Action).addDelta("lookY", delta);
    world.buttons(Action).tap("build");
    game.step();
  }
  assertEquals(obeyed.length, 1);
  assertEquals(blocks.get(32, LAWN, 30), blocks.materials.idOf("dirt"));
  assertEquals(refused.map(({ reason }) => reason), ["someone is there"]);
});

Deno.test("each seat drives its own player, from joining to leaving", () => {
  using game = bootLawn();
  const still = join(game);
  const runner = join(game, 255);
  for (const seat of [0, 3, 3, -1, 0.5, 256, NaN]) game.send(new Join(seat));
  game.world.axes(Action, 255).setValue("moveX", 1);
  game.step(60);
  assertEquals(game.world.query(Player).count(), 3);
  assertNear(game, still, [32.5, LAWN, 32.5]);
  assertNear(game, runner, [37, LAWN, 32.5]);
  for (const seat of [255, 255, 9]) game.send(new Leave(seat));
  game.step();
  assertEquals([game.world.isAlive(runner), game.world.query(Player).count()], [false, 2]);
});

Deno.test("a player who walks off the edge comes back", () => {
  using game = bootLawn();
  const player = join(game);
  const fell = game.collect(FellOut);
  game.world.get(player, Transform).z = 0.5;
  game.world.axes(Action).setValue("moveZ", -1);
  game.pumpUntil(() => fell.length > 0, { maxFrames: 200 });
  game.step(3);
  assertEquals(fell.map(({ entity }) => entity), [player]);
  assertAlmostEquals(game.world.get(player, Transform).z, 32.2, 0.05);
  assert(game.world.get(player, Character).isGrounded);
});

Deno.test("no look, however large, takes the gaze out of its range", () => {
  using game = bootLawn();
  const gaze = game.world.get(join(game), Gaze);
  const axes = game.world.axes(Action);
  for (const delta of [Number.MAX_VALUE / 2, -Number.MAX_VALUE / 2]) {
    for (const axis of ["lookX", "lookX", "lookY", "lookY"] as const) axes.addDelta(axis, delta);
    game.step();
    assert(Math.abs(gaze.yaw) < 2 * Math.PI);
    assertEquals(gaze.pitch, Math.sign(delta) * MAX_PITCH);
  }
});

Deno.test("the aimed block is the one that is dug, and none is beyond reach", () => {
  using game = bootLawn();
  const { world } = game;
  const player = join(game);
  const blocks = world.resource(VoxelWorld);
  blocks.fillBox([32, LAWN + 1, 25], [33, LAWN + 2, 27], "wood");
  assertEquals(aimedBlock(world, player)?.voxel, [32, LAWN + 1, 26]);
  for (let digs = 0; digs < 2; digs++) {
    world.buttons(Action).tap("dig");
    game.step();
    assertEquals(aimedBlock(world, player), undefined);
    assertEquals([26, 25].map((z) => blocks.isSolid(32, LAWN + 1, z)), [false, true]);
  }
});

Deno.test("a name is short plain text, whatever was sent", () => {
  using game = bootLawn();
  const cases: [sent: unknown, kept: string][] = [
    [" Zoë \n\t the\u202e\0 bold\ud800", "Zoë the bold"],
    ["🪨".repeat(1000), "🪨".repeat(24)],
    ["\u200b ", "Player 3"],
    [{ length: 5 }, "Player 4"],
  ];
  cases.forEach(([sent], seat) => game.send(new Join(seat, sent as string)));
  game.step();
  const names: string[] = [];
  game.world.query(Player).each((_entity, { seat, name }) => names[seat] = name);
  assertEquals(names, cases.map(([, kept]) => kept));
});

Deno.test("by default one player starts on open ground, even in a thick wood", () => {
  for (const seed of [1, 2, 3, 4]) {
    using game = TestGame.headless({ features: sandbox({ rapier, terrain: { trees: 1 } }), seed });
    const blocks = game.world.resource(VoxelWorld);
    const players = game.world.query(Player).entities();
    assertEquals(players.length, 1);
    const [x, y, z] = placeOf(game, players[0]).map(Math.floor);
    assertEquals(blocks.heightAt(x, z), y);
    assert(!["wood", "leaves"].includes(blocks.materials.all[blocks.get(x, y - 1, z)].name));
  }
});

Deno.test("a player joins beside a bare trunk and a crown, not on them", () => {
  using game = bootLawn();
  const blocks = game.world.resource(VoxelWorld);
  blocks.fillBox([30, LAWN + 3, 30], [35, LAWN + 4, 35], "leaves");
  blocks.fillBox([32, LAWN, 32], [33, LAWN + 5, 33], "wood");
  const [x, y, z] = placeOf(game, join(game));
  assertAlmostEquals(y, LAWN, 0.05);
  assertEquals(blocks.heightAt(Math.floor(x), Math.floor(z)), LAWN);
});

for (
  const [name, [boxes, x]] of Object.entries({
    "a shaft": [[[[32, 1, 32], [33, LAWN, 33], "empty"]], 33.5],
    "a hole one block deep": [[[[32, LAWN - 1, 32], [33, LAWN, 33], "empty"]], 33.5],
    "a wide pit": [[[[22, LAWN - 2, 22], [43, LAWN, 43], "empty"]], 43.5],
    "a tower": [[[[31, LAWN, 31], [34, LAWN + 6, 34], "stone"]], 34.5],
    "a pen": [[
      [[29, LAWN, 29], [36, LAWN + 2, 36], "stone"],
      [[30, LAWN, 30], [35, LAWN + 2, 35], "empty"],
    ], 36.5],
  })
) {
  Deno.test(`a newcomer starts on the open ground beside ${name}`, () => {
    using game = bootLawn();
    for (const box of boxes) game.world.resource(VoxelWorld).fillBox(...box);
    assertNear(game, join(game), [x, LAWN, 32.5]);
  });
}

Deno.test("the value of next chooses a block, and any other number does nothing", () => {
  using game = bootLawn();
  const player = game.world.get(join(game), Player);
  const chosen = [3, 0, -1, 1.5, 5, 1].map((value) => {
    game.world.axes(Action).setValue("next", value);
    game.step();
    return player.material;
  });
  assertEquals(chosen, ["wood", "wood", "wood", "wood", "wood", "stone"]);
});

Deno.test("the walking system alone predicts a player exactly", () => {
  const terrain = { groundHeight: LAWN, amplitude: 0, caves: 0, trees: 0 };
  const installSteering = (game: GameBuilder) =>
    game.addSystem(Schedules.fixedUpdate, steerPlayers);
  using server = bootLawn({ players: 2 });
  using client = TestGame.headless({
    features: [
      installTerrain(terrain),
      installPhysics({ rapier }),
      installVoxelCollision(),
      installSteering,
    ],
  });
  const real = server.world.query(Player).eachUntil((_entity, { seat }) => seat === 1)!;
  const predicted = client.world.spawn(
    playerBundle(new Player(1, ""), server.world.get(real, Transform)),
  );
  server.world.axes(Action, 1).setValue("moveZ", -1);
  for (let tick = 0; tick < 90; tick++) {
    server.world.axes(Action, 1).addDelta("lookX", 0.02);
    if (tick === 70) server.world.buttons(Action, 1).tap("jump");
    server.step();
    client.world.input(Action, 1).apply(server.world.input(Action, 1).capture());
    client.step();
  }
  assert(placeOf(server, real)[1] > LAWN + 1);
  assertEquals(placeOf(client, predicted), placeOf(server, real));
});

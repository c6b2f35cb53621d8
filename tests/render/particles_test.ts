/** Particles with the other features. tests/devices checks that every device draws them alike. */
import { capture } from "@basalt/backend/testing";
import { actions, type Feature, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { dress, installRender } from "@basalt/render";
import {
  burst,
  installParticles,
  particleEffect,
  type ParticleEffectOptions,
  ParticleEmitter,
  Particles,
} from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { installVoxelRender } from "@basalt/render/voxel";
import { Camera, Transform } from "@basalt/scene";
import { installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";

const Lasting = particleEffect({ life: 1000, speed: 0, size: 2 });
const drawing = () => [installRender(), installParticles()];

class Pilot {
  constructor(readonly seat = 0) {}
}

function bootDrawn(features: Feature[] = []): Game {
  const game = Game.boot({ features: [drawing(), features] });
  game.world.spawn([Transform({ x: 8, y: 4, z: 11 }), Camera], { transient: true });
  return game;
}

/** Adds one large particle in front of the camera. */
function cover({ world }: Game, options: ParticleEffectOptions, z = 8): void {
  const effect = particleEffect({ speed: 0, size: 40, opacity: 1, ...options });
  burst(world, effect, { at: [8, 4, z] });
}

async function centreOf(game: Game): Promise<number[]> {
  const { data } = await capture(game, { width: 5, height: 5 });
  return [...data.subarray(48, 51)];
}

function assertColor(actual: number[], expected: number[]): void {
  const isNear = actual.every((value, index) => Math.abs(value - expected[index]) <= 2);
  assert(isNear, `[${actual}] is not near [${expected}]`);
}

Deno.test("a screenshot shows opacity and additive blending, in linear light", async () => {
  using game = bootDrawn();
  game.world.resource(THREE.Scene).background = new THREE.Color(0x0000ff);
  cover(game, { color: 0xff0000, opacity: 0.5 });
  assertColor(await centreOf(game), [188, 0, 188]);
  cover(game, { color: 0x00ff00, opacity: 0.25, blending: "additive" });
  assertColor(await centreOf(game), [188, 137, 188]);
});

Deno.test("in fog a particle vanishes, whichever way it blends", async () => {
  for (const fog of [new THREE.Fog(0x406080, 10, 20), new THREE.FogExp2(0x406080, 0.1)]) {
    for (const blending of ["normal", "additive"] as const) {
      using game = bootDrawn();
      Object.assign(game.world.resource(THREE.Scene), { fog, background: fog.color });
      cover(game, { blending }, -20);
      assertColor(await centreOf(game), [0x40, 0x60, 0x80]);
      cover(game, { blending });
      assert((await centreOf(game))[0] > 240);
    }
  }
});

Deno.test("lit billboards are as bright as the scene's lights", async () => {
  using game = bootDrawn();
  const light = new THREE.AmbientLight(0xff00ff, Math.PI / 2);
  game.world.resource(THREE.Scene).add(light);
  cover(game, { lit: true });
  assertColor(await centreOf(game), [188, 25, 188]);
});

Deno.test("in a cave, lit particles are dark until a torch is there, and others shine", async () => {
  const materials = new VoxelMaterials([{ name: "torch", emits: 14, shape: "cross" }]);
  const cave = installVoxels(() => {
    const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });
    blocks.fillBox([0, 0, 0], [16, 8, 16], "stone");
    blocks.fillBox([2, 2, 2], [14, 6, 14], "empty");
    return blocks;
  });
  for (const look of [{ lit: true }, { mesh: "box", size: 1 }]) {
    using game = bootDrawn([cave, installVoxelRender({ light: true })]);
    const { world } = game;
    world.resource(THREE.Scene).add(new THREE.AmbientLight(0xffffff, 9));
    cover(game, { ...look, color: 0xff0000 });
    assert((await centreOf(game))[0] < 32);
    world.resource(VoxelWorld).edit(9, 4, 8, "torch");
    const [red, green] = await centreOf(game);
    assert(red > 150 && green < 20, `${red}, ${green}`);
    world.resource(VoxelWorld).edit(9, 4, 8, "empty");
    cover(game, { color: 0x00ff00 }, 10);
    assert((await centreOf(game))[1] > 240);
  }
});

function installSparkingRules(game: GameBuilder): void {
  game.register({ Pilot }).addSystem(Schedules.fixedUpdate, (world) => {
    const pilot = world.spawn([new Pilot(), Transform({ x: world.random.next() })]);
    burst(world, Lasting, { at: pilot, count: 3 });
    burst(world, Lasting, { at: [8, 4, 8] });
  });
}

Deno.test("particles change no digest, save or random stream", () => {
  const trails = dress(Pilot, (_world, _entity, _pilot, attach) => {
    attach([new ParticleEmitter(Lasting, { rate: 100 })]);
  });
  using plain = Game.boot({ features: [installSparkingRules] });
  using drawn = Game.boot({ features: [installSparkingRules, drawing(), trails] });
  for (const game of [plain, drawn]) game.step(20);
  assert(drawn.world.resource(Particles).count > 300);
  assertEquals(drawn.digest(), plain.digest());
  const save = drawn.save();
  drawn.world.resource(Particles).clear();
  assertEquals(drawn.save(), save);
  assertEquals(drawn.world.transientRandom.next(), plain.world.transientRandom.next());
});

Deno.test("a restore, a rewind, a load and a restart leave no particle", async () => {
  for (const jump of ["restore", "rewind", "load", "restart"] as const) {
    using game = bootDrawn([installSparkingRules]);
    const snapshot = game.snapshot();
    const save = game.save();
    game.step(3);
    assert((await centreOf(game))[0] > 200);
    if (jump === "load") game.load(save);
    else if (jump === "restart") game.restart();
    else game[jump](snapshot);
    const meshes = game.world.resource(THREE.Scene).getObjectsByProperty("name", "Particles");
    assertEquals(meshes.filter(({ visible }) => visible), [], jump);
    assertEquals(game.world.resource(Particles).count, 0, jump);
    game.step();
    assertEquals(game.world.resource(Particles).count, 4, jump);
  }
});

Deno.test("a client that runs its steps again bursts once for each", () => {
  const Action = actions("Action", ["moveX"]);
  const ticks: number[] = [];
  function fly(world: World): void {
    world.query(Pilot, Transform).each((ship, { seat }, at) => {
      if (world === game.world) ticks.push(world.tick);
      at.x += world.axes(Action, seat).value("moveX");
      burst(world, Lasting, { at: ship });
    });
  }
  function installShips(game: GameBuilder): void {
    game.register({ Pilot }).addSystem(Schedules.fixedUpdate, fly);
  }
  const ships = protocol("Ships", {
    actions: [Action],
    components: [Pilot, Transform],
    predict: { character: Pilot, components: [Transform], systems: [fly] },
  });
  using host = Game.boot({ features: [installShips] });
  using game = Game.boot({ features: [installShips, drawing()] });
  const server = new NetServer(host, ships, {
    onJoin: ({ seat }) => host.world.spawn([new Pilot(seat), Transform]),
  });
  const network = new LocalNetwork({ latency: 0.1 });
  new NetClient(game, ships, { connect: () => network.connect(server) });
  network.step([host, game], 60);

  ticks.length = 0;
  game.world.resource(Particles).clear();
  host.world.single(Transform).x += 100;
  network.step([host, game], 20);
  assert(new Set(ticks).size < ticks.length, "no step ran twice");
  assertEquals(game.world.resource(Particles).count, 20);
});

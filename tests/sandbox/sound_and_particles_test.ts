import { AudioMixer, SoundSource } from "@basalt/audio";
import { Game } from "@basalt/core";
import { LocalNetwork, NetClient } from "@basalt/core/net";
import { Particles } from "@basalt/render/effects";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Build, Dig } from "../../examples/sandbox/events.ts";
import { middleOf } from "../../examples/sandbox/figure.ts";
import { sandbox, type SandboxOptions } from "../../examples/sandbox/game.ts";
import { SANDBOX, sandboxClient } from "../../examples/sandbox/online.ts";
import { playerAt } from "../../examples/sandbox/players.ts";
import { loadAudio } from "../../examples/sandbox/presentation/audio.ts";
import { Dust, Rubble } from "../../examples/sandbox/presentation/effects.ts";
import { presentation } from "../../examples/sandbox/presentation/presentation.ts";
import { Viewpoint } from "../../examples/sandbox/presentation/view.ts";
import { installRequests } from "../../examples/sandbox/requests.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { installVisitors } from "../../examples/sandbox/visitors.ts";
import { pixelsApart, pixelsOf } from "../pictures/fixtures.ts";
import { LAWN, rapier } from "./fixtures.ts";
import { hostSandbox } from "./online_fixtures.ts";

const shown = [...presentation({ seat: 0, shadowSize: 0 }), ...await loadAudio()];

function lawn(options: Partial<SandboxOptions> = {}) {
  const terrain = { groundHeight: LAWN, amplitude: 0, caves: 0, trees: 0 };
  return sandbox({ rapier, crates: 0, walkers: 0, terrain, ...options });
}

/** The names of what was played since the last call. */
function heard({ world }: Game): string[] {
  const mixer = world.resource(AudioMixer);
  const names = mixer.played.map(({ name }) => name);
  mixer.clearPlayed();
  return names;
}

function bootAlone(): Game {
  const game = Game.boot({ features: [lawn(), shown] });
  game.step(5);
  assertEquals(heard(game).sort(), ["calm", "wind"]);
  return game;
}

const placeOf = ({ world }: Game, seat = 0) => world.get(playerAt(world, seat)!, Transform);

Deno.test("an edit is heard at its block and shows particles, and a refusal is heard by its player", async () => {
  using game = bootAlone();
  const { world } = game;
  const particles = world.resource(Particles);
  const { x, z } = placeOf(game);
  const voxel = [Math.floor(x), LAWN, Math.floor(z) - 3] as const;
  game.send(new Build(voxel, "stone"));
  game.step();
  assertEquals(world.resource(AudioMixer).played[0].position, middleOf(voxel));
  assert(particles.countOf(Dust) > 0);
  game.send(new Dig(voxel));
  game.step();
  game.send(new Dig([voxel[0], LAWN - 1, voxel[2]]));
  game.send(new Dig(voxel, 1));
  game.step(3);
  assertEquals(heard(game), ["place", "rock", "dig"]);
  game.send(new Dig(voxel, 0));
  game.step();
  assertEquals(heard(game), ["refuse"]);

  assertEquals(particles.countOf(Rubble), 48);
  const withParticles = await pixelsOf(game);
  particles.clear();
  assert(pixelsApart(withParticles, await pixelsOf(game)) > 100);
});

Deno.test("steps, jumps, a dropped crate and a fall into the sea are each heard once", () => {
  using game = bootAlone();
  const { world } = game;
  world.axes(Action).setValue("moveZ", -1);
  game.step(70);
  world.axes(Action).setValue("moveZ", 0);
  assertEquals(heard(game), ["step", "step", "step"]);
  world.buttons(Action).tap("jump");
  game.step(60);
  assertEquals(heard(game), ["jump", "land"]);
  world.buttons(Action).tap("drop");
  game.step(60);
  assertEquals(heard(game), ["land"]);
  placeOf(game).x = -5;
  game.step(65);
  assertEquals(heard(game).filter((name) => name !== "step"), ["splash"]);
});

Deno.test("a load and a restore make no sound, and the wind goes on and fades underground", () => {
  using game = bootAlone();
  const { world } = game;
  const save = game.save();
  const snapshot = game.snapshot();
  for (const goBack of [() => game.restore(snapshot), () => game.load(save)]) {
    world.axes(Action).setValue("moveZ", -1);
    game.step(40);
    world.buttons(Action).tap("jump");
    game.step(20);
    world.axes(Action).setValue("moveZ", 0);
    heard(game);
    goBack();
    game.step(60);
    assertEquals(heard(game), []);
    assertEquals(world.resource(AudioMixer).loops, ["wind"]);
  }

  assert(world.single(SoundSource).volume > 0.3);
  const { x, z } = placeOf(game);
  world.resource(VoxelWorld).edit(Math.floor(x), LAWN + 12, Math.floor(z), "stone");
  game.step(120);
  assert(world.single(SoundSource).volume < 0.02);
});

Deno.test("online, each player hears both players once, even when a prediction is corrected", () => {
  using host = Game.boot({ features: [lawn({ players: 0 }), installVisitors, installRequests] });
  using ann = Game.boot({ features: [sandboxClient(rapier), shown] });
  using bob = Game.boot({ features: [sandboxClient(rapier), shown] });
  const server = hostSandbox(host);
  const network = new LocalNetwork({ latency: 0.08, jitter: 0.02 });
  const step = (count: number) => network.step([host, ann, bob], count);
  const [client] = [ann, bob].map((game) => {
    const client = new NetClient(game, SANDBOX, { connect: () => network.connect(server) });
    game.watch(() => {
      Object.assign(game.world.resource(Viewpoint), { seat: client.seat, isOnline: true });
    });
    return client;
  });
  const assertBothHear = (names: string[]) =>
    assertEquals([heard(ann), heard(bob)], [names, names]);
  step(60);
  assertBothHear(["calm", "wind"]);

  ann.world.axes(Action).setValue("moveZ", -1);
  step(70);
  ann.world.axes(Action).setValue("moveZ", 0);
  step(30);
  const lastStep = bob.world.resource(AudioMixer).played.at(-1)!;
  assertAlmostEquals(lastStep.position![2], placeOf(bob, client.seat).z, 1);
  assertBothHear(["step", "step", "step"]);

  // The server moves Ann aside, so her client runs the jump's steps again.
  ann.world.buttons(Action).tap("jump");
  const x = placeOf(host, client.seat).x += 0.2;
  step(90);
  assertAlmostEquals(placeOf(ann, client.seat).x, x, 0.01);
  assertBothHear(["jump", "land"]);

  ann.world.axes(Action).addDelta("lookY", -0.6);
  ann.world.buttons(Action).tap("dig");
  step(30);
  assertBothHear(["dig"]);
  for (const { world } of [ann, bob]) assertEquals(world.resource(Particles).countOf(Rubble), 24);
  ann.world.buttons(Action).tap("build");
  step(30);
  assertBothHear(["place"]);

  ann.world.axes(Action).addDelta("lookY", -2);
  ann.world.buttons(Action).tap("build");
  step(30);
  assertEquals([heard(ann), heard(bob)], [["refuse"], []]);
});

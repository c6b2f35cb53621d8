/** What is heard and seen while the timeline seeks, or answers a query. */
import { AudioMixer, installAudio, playSound, SoundSource } from "@basalt/audio";
import { Game, type GameBuilder, Schedules, tag, type Timeline, type World } from "@basalt/core";
import { Animator, dress, installRender, NodeRef } from "@basalt/render";
import {
  burst,
  installParticles,
  particleEffect,
  ParticleEmitter,
  Particles,
} from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { drawnPoseOf, installFollowCamera, Transform, viewCamera } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";

const Torch = tag("Torch");
const Sparks = particleEffect({ life: 100 });
const Flame = particleEffect({ life: 1 });
const SOUNDS = ["rule", "reader", "observer", "dress", "ignite", "added", "fire", "theme"];

class Lit {}

class Count {
  steps = 0;
}

function show(world: World, name: string): void {
  playSound(world, name);
  burst(world, Sparks, { at: [0, 0, 0] });
}

/** A torch is lit at tick 50 and at each 100 ticks from there, and all of them move. */
function installTorches(game: GameBuilder): void {
  game.register({ Lit, Count }).world.insert(new Count());
  game.addSystem(Schedules.fixedUpdate, (world) => {
    world.resource(Count).steps++;
    world.query(Transform).having(Torch).each((_torch, at) => at.x += 0.1);
    if (world.tick % 100 !== 50) return;
    world.spawn([Torch, Transform, new SoundSource("added")]);
    world.emit(new Lit());
    show(world, "rule");
  }).addSystem(Schedules.update, (world) => {
    for (const _ of world.events(Lit)) show(world, "reader");
    world.resource(AudioMixer).playMusic("theme");
    const clip = world.tick < 200 ? "up" : "down";
    world.query(Animator).each((_entity, animator) => animator.play(clip));
  }).observe(Torch, { onAdd: (world) => show(world, "observer") });
}

function clipAt(name: string, from: number): THREE.AnimationClip {
  const track = new THREE.NumberKeyframeTrack(".position[y]", [0, 10], [from, from + 1]);
  return new THREE.AnimationClip(name, 10, [track]);
}

const torches = dress(Torch, (world, _entity, _torch, attach) => {
  show(world, "dress");
  const node = new THREE.Group();
  node.animations = [clipAt("up", 10), clipAt("down", -10)];
  attach([NodeRef(node), new Animator("up")]);
  attach([new SoundSource("ignite")]);
  attach([new SoundSource("fire", { loop: true })]);
  attach([new ParticleEmitter(Flame, { rate: 60, prewarm: true })]);
});

function play(): { game: Game; timeline: Timeline } {
  const game = Game.boot({
    features: [
      installRender(),
      installParticles(),
      installAudio({ sounds: SOUNDS }),
      installFollowCamera({ target: (world) => world.query(Torch).first() }),
      installTorches,
      torches,
    ],
  });
  const timeline = game.keepHistory();
  game.step(255);
  game.frame(1 / 120);
  return { game, timeline };
}

function heightsOf(world: World): number[] {
  const heights: number[] = [];
  world.query(NodeRef).each((_entity, { node }) => heights.push(node.position.y));
  return heights.sort();
}

function presentationOf({ world }: Game) {
  const { played, loops } = world.resource(AudioMixer);
  const particles = world.resource(Particles);
  return {
    played: played.map(({ name, tick }) => `${name} ${tick}`),
    loops,
    particles: [particles.countOf(Sparks), particles.countOf(Flame)],
    heights: heightsOf(world),
    drawn: world.query(Torch).entities().map((torch) => drawnPoseOf(world, torch).x),
    camera: world.get(viewCamera(world)!, Transform).x,
  };
}

Deno.test("a seek plays and bursts nothing, and has the loops, emitters and clips of its tick", () => {
  const { game, timeline } = play();
  using _ = game;
  const { world } = game;
  const mixer = world.resource(AudioMixer);
  assertEquals(new Set(mixer.played.map(({ name }) => name)), new Set(SOUNDS));
  game.pause();
  for (const [tick, count] of [[150, 2], [10, 0], [50, 1], [250, 3], [60, 1], [170, 2], [255, 3]]) {
    mixer.clearPlayed();
    timeline.seek(tick);
    game.frame(1 / 60);
    const { played, loops, particles, heights, drawn, camera } = presentationOf(game);
    assertEquals(played.filter((sound) => !sound.startsWith("fire")), [], `at ${tick}`);
    assertEquals(loops, Array(count).fill("fire"));
    assertEquals(particles, [0, 60 * count]);
    assertEquals(heights.map((y) => Math.abs(y - (tick < 200 ? 10 : -10)) < 1), loops.map(Boolean));
    if (count > 0) {
      assertEquals([camera, drawn[0].toFixed(1)], [drawn[0], ((tick - 50) / 10).toFixed(1)]);
    }
  }
  assertEquals(mixer.music, "theme");

  timeline.seek(149);
  game.resume();
  game.step();
  assertEquals(world.resource(Particles).countOf(Sparks), 4);
});

Deno.test("a query of the timeline changes nothing that is heard or seen", () => {
  const queries: ((timeline: Timeline) => unknown)[] = [
    (timeline) => timeline.sample((world) => world.tick),
    (timeline) => timeline.lastChange(Count, "steps"),
    (timeline) => timeline.diff(),
    (timeline) => timeline.recording({ from: 20 }),
  ];
  for (const query of queries) {
    const { game, timeline } = play();
    using _ = game;
    using control = play().game;
    query(timeline);
    query(timeline);
    for (const dt of [1 / 240, 1 / 60, 1 / 60]) {
      for (const each of [game, control]) each.frame(dt);
      const [actual, expected] = [game, control].map(presentationOf);
      // An emitter that is attached again forgets the fraction of a particle that it owed.
      assert(Math.abs(actual.particles.pop()! - expected.particles.pop()!) <= 3);
      assertEquals(actual, expected);
    }
  }
});

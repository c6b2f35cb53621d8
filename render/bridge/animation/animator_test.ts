import { tag } from "@basalt/core";
import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { boot } from "../fixtures_test.ts";
import { Animator, dress, NodeRef } from "../mod.ts";
import * as THREE from "../three.ts";

/** "rise" goes from 0 to 10 in 10 s, and the others stay at one height. */
function setUp(animator: Animator) {
  const { game, world } = boot();
  const node = new THREE.Group();
  node.animations = Object.entries({ rise: [0, 10], high: [100, 100], low: [-100, -100] }).map((
    [name, values],
  ) =>
    new THREE.AnimationClip(name, 10, [
      new THREE.NumberKeyframeTrack(".position[y]", [0, 10], values),
    ])
  );
  world.spawn([NodeRef(node), animator]);
  return { game, world, heightAfter: (seconds: number) => (game.frame(seconds), node.position.y) };
}

Deno.test("a clip runs on game time", () => {
  const { game, world, heightAfter } = setUp(new Animator("rise"));
  assertAlmostEquals(heightAfter(2), 2);
  game.pause();
  assertAlmostEquals(heightAfter(2), 2);
  game.resume();
  world.clock.freezeFor(1);
  world.clock.timeScale = 0.5;
  assertAlmostEquals(heightAfter(3), 3);
  assertAlmostEquals(heightAfter(16), 1);
});

Deno.test("one that does not loop stays on its last pose, until it is restarted", () => {
  const animator = new Animator("rise", { loop: false, speed: 2 });
  const { heightAfter } = setUp(animator);
  assertEquals([heightAfter(4), animator.hasEnded], [8, false]);
  animator.play("rise", { loop: false, speed: 2 });
  assertEquals([heightAfter(4), animator.hasEnded], [10, true]);
  animator.play("rise", { restart: true });
  assertEquals([heightAfter(1), animator.time], [1, 1]);
  animator.time = 6;
  assertEquals(heightAfter(0), 6);
});

Deno.test("a cross-fade is even, and one that is cut short does not jump", () => {
  const animator = new Animator("high");
  const { heightAfter } = setUp(animator);
  assertEquals(heightAfter(0), 100);
  animator.play("low", { fade: 4 });
  assertAlmostEquals(heightAfter(1), 50);
  assertAlmostEquals(heightAfter(2), -50);
  animator.play("rise", { fade: 2 });
  assertAlmostEquals(heightAfter(0), -50);
  assertAlmostEquals(heightAfter(1), (-50 + 1) / 2);
  assertAlmostEquals(heightAfter(2), 3);
});

Deno.test("an unknown clip is named once, with those that there are", () => {
  const { heightAfter } = setUp(new Animator("run"));
  assertThrows(() => heightAfter(1), Error, "no such clip. It has rise, high, low");
  assertEquals(heightAfter(1), 0);
});

Deno.test("an Animator with no node is refused, unless its node was taken away", () => {
  const { game, world } = setUp(new Animator("rise"));
  game.step();
  world.remove(world.query(Animator).single(), NodeRef);
  game.step();
  world.spawn([new Animator("rise")]);
  assertThrows(() => game.step(), Error, "it has an Animator, but no NodeRef");
});

/** At rest it is at the origin. Every clip holds it at y = 5, and "fall" also takes it to x = 3. */
function puppet(): THREE.Object3D {
  const node = new THREE.Group();
  const up = new THREE.NumberKeyframeTrack(".position[y]", [0, 1], [5, 5]);
  const aside = new THREE.VectorKeyframeTrack(".position", [0, 1], [3, 5, 0, 3, 5, 0]);
  node.animations = [
    new THREE.AnimationClip("idle", 1, [up]),
    new THREE.AnimationClip("walk", 1, [up]),
    new THREE.AnimationClip("fall", 1, [aside]),
  ];
  return node;
}

Deno.test("changes of clip never show the rest pose, however early or close together", () => {
  const { game, world } = boot();
  const node = puppet();
  const animator = new Animator("idle");
  world.spawn([NodeRef(node), animator]);
  for (let frame = 0; frame < 40; frame++) {
    if (frame % 3 === 0) animator.play("walk", { fade: 1 });
    if (frame % 5 === 1) animator.play("idle", { fade: 0.3 });
    game.frame(frame % 4 === 0 ? 0 : 0.1);
    assertAlmostEquals(node.position.y, 5, 1e-9, `in frame ${frame}`);
  }
});

Deno.test("the clip before an unknown one goes on", () => {
  const animator = new Animator("high");
  const { heightAfter } = setUp(animator);
  heightAfter(1);
  animator.play("run");
  assertThrows(() => heightAfter(1), Error, "no such clip");
  assertEquals(heightAfter(1), 100);
  animator.play("low", { fade: 4 });
  assertAlmostEquals(heightAfter(1), 50);
});

Deno.test("nothing of a pose is left after another clip, or another Animator", () => {
  const { game, world } = boot();
  const node = puppet();
  const first = new Animator("fall", { loop: false });
  const entity = world.spawn([NodeRef(node), first]);
  const placeAfterStep = () => (game.step(), [node.position.x, node.position.y]);
  assertEquals(placeAfterStep(), [3, 5]);
  world.add(entity, new Animator("idle"));
  assertEquals(placeAfterStep(), [0, 5]);
  world.add(entity, first);
  assertEquals(placeAfterStep(), [3, 5]);

  // With no Animator, or one with no clip, it holds its pose.
  world.remove(entity, Animator);
  assertEquals(placeAfterStep(), [3, 5]);
  const last = new Animator();
  world.add(entity, last);
  assertEquals(placeAfterStep(), [3, 5]);
  last.play("walk");
  assertEquals(placeAfterStep(), [0, 5]);

  // These two clips name the same property in different ways.
  last.play("fall", { fade: 0 });
  assertEquals(placeAfterStep(), [3, 5]);
  last.play("idle", { fade: 2 });
  game.step();
  assertEquals(placeAfterStep(), [0, 5]);
});

Deno.test("what a restore dresses is posed at once, and what it keeps does not advance", () => {
  const Actor = tag("Actor");
  const { game, world, stage } = boot([
    dress(Actor, (_world, _entity, _actor, attach) => {
      attach([NodeRef(puppet()), new Animator("idle")]);
    }),
  ]);
  const actor = world.spawn([Actor]);
  const kept = new Animator("idle");
  world.spawn([NodeRef(puppet()), kept], { transient: true });
  game.frame(0.25);
  game.restore(game.snapshot());
  assertEquals([stage.nodeOf(actor)!.position.y, kept.time], [5, 0.25]);
});

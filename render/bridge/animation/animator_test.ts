import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { boot } from "../fixtures_test.ts";
import { Animator, NodeRef } from "../mod.ts";
import * as THREE from "../three.ts";

/** "rise" goes from 0 to 10 in 10 s, and the others stay at one height. */
function setUp(animator: Animator) {
  const { game, world } = boot(), node = new THREE.Group();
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
  const animator = new Animator("rise", { loop: false, speed: 2 }),
    { heightAfter } = setUp(animator);
  assertEquals([heightAfter(4), animator.hasEnded], [8, false]);
  animator.play("rise", { loop: false, speed: 2 });
  assertEquals([heightAfter(4), animator.hasEnded], [10, true]);
  animator.play("rise", { restart: true });
  assertEquals([heightAfter(1), animator.time], [1, 1]);
  animator.time = 6;
  assertEquals(heightAfter(0), 6);
});

Deno.test("a cross-fade is even, and one that is cut short does not jump", () => {
  const animator = new Animator("high"), { heightAfter } = setUp(animator);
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

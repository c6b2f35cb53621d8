import { tag } from "@basalt/core";
import { installMovement, Renderable, Transform, Velocity } from "@basalt/scene";
import { assertEquals, assertThrows } from "@std/assert";
import { dress } from "../../mod.ts";
import { particleEffect, ParticleEmitter, type ParticleEmitterOptions } from "../mod.ts";
import { assertNear, boot, drawnIn } from "./fixtures_test.ts";

const Trail = particleEffect({ life: 100, speed: 0 });
const Arrow = tag("Arrow");

function bootArrow(options: ParticleEmitterOptions, effect = Trail) {
  const trails = dress(Arrow, (_world, _entity, _arrow, attach) => {
    attach([Transform({ y: 1 }), new ParticleEmitter(effect, options)]);
  });
  const booted = boot({ features: [installMovement(), trails] });
  const arrow = booted.world.spawn([Arrow, Transform, Velocity({ vx: 10 }), Renderable]);
  const xs = () => drawnIn(booted.game).map(({ position }) => position.x).sort((a, b) => a - b);
  return { ...booted, arrow, xs };
}

Deno.test("a trail is even, whatever the frame rate", () => {
  for (const options of [{ rate: 40 }, { perMeter: 4 }]) {
    for (const dt of [0.3, 1 / 144]) {
      const { game, particles, xs } = bootArrow(options);
      game.step(2);
      particles.clear();
      for (let time = 0; time < 0.89; time += dt) game.frame(dt);
      assertNear(xs().slice(0, 34), Array.from({ length: 34 }, (_, index) => 1.25 + index / 4));
    }
  }
});

Deno.test("particles of one frame have different ages, and those too old never appear", () => {
  const { game, world } = boot();
  const jet = particleEffect({ life: 0.25, direction: [0, 0, 1], spread: 0, speed: 10 });
  world.spawn([Transform, new ParticleEmitter(jet, { rate: 10 })]);
  game.frame(0.4);
  assertNear(drawnIn(game).map(({ position }) => position.z), [0, 1, 2]);
});

Deno.test("a jump leaves no trail, and nor does a restore", () => {
  const { game, world, arrow, xs } = bootArrow({ rate: 20 });
  game.step(2);
  world.get(arrow, Transform).x += 500;
  game.step();
  assertEquals(xs().filter((x) => x > 2 && x < 500), []);

  const emitter = new ParticleEmitter(Trail, { rate: 20 });
  const mover = world.spawn([Transform({ x: -9 }), emitter]);
  const snapshot = game.snapshot();
  world.get(mover, Transform).x = -5;
  game.step();
  game.restore(snapshot);
  game.step();
  assertEquals(xs().filter((x) => x < 0), [-9, -9]);
});

Deno.test("an emitter stops in a pause, while hidden and with its entity; its particles stay", () => {
  const { game, world, arrow, particles } = bootArrow({ rate: 10 });
  const counts: number[] = [];
  function run(): void {
    game.frame(0.2);
    game.present();
    counts.push(particles.count);
  }
  run();
  world.clock.paused = true;
  run();
  world.clock.paused = false;
  world.get(arrow, Renderable).visible = false;
  run();
  world.get(arrow, Renderable).visible = true;
  world.single(ParticleEmitter).rate = 50;
  run();
  world.despawn(arrow);
  run();
  assertEquals(counts, [2, 2, 2, 12, 12]);
});

Deno.test("with follow, an emitter's particles stay around its entity", () => {
  const { game, xs } = bootArrow({ rate: 10 }, particleEffect({ ...Trail.options, follow: true }));
  game.step(4);
  assertNear(xs(), [3, 3, 3, 3]);
});

Deno.test("any rate is held to the cap", () => {
  const { game, world, particles } = boot({ maxParticles: 500 });
  world.spawn([Transform, new ParticleEmitter(Trail, { rate: 1e300 })]);
  game.step(20);
  assertEquals(particles.count, 500);
});

Deno.test("a faulty emitter is named, and does not stop the others", () => {
  const { game, world, particles } = boot();
  assertThrows(() => new ParticleEmitter(Trail, { rate: -1 }), Error, "rate must be");
  const faulty = world.spawn([new ParticleEmitter(Trail)]);
  world.spawn([Transform, new ParticleEmitter(Trail)]);
  assertThrows(
    () => game.step(),
    Error,
    "Cannot emit particles: it needs a Transform. The emitter",
  );
  world.add(faulty, Transform);
  world.get(faulty, ParticleEmitter).rate = NaN;
  assertThrows(() => game.step(), Error, "rate must be a finite number");
  assertEquals(particles.count, 2);
});

Deno.test("prewarm fills an emitter at once, also after a load in a pause, but not when shown", () => {
  const jet = particleEffect({ life: 0.35, direction: [1, 0, 0], spread: 0, speed: 10 });
  const { game, world, arrow, particles, xs } = bootArrow({ rate: 10, prewarm: true }, jet);
  world.remove(arrow, Velocity);
  for (let step = 0; step < 3; step++) {
    game.step();
    assertNear(xs(), [0, 1, 2, 3]);
  }
  for (const visible of [false, true]) {
    world.get(arrow, Renderable).visible = visible;
    game.present();
  }
  assertEquals(particles.count, 4);
  game.load(game.save());
  game.pause();
  game.frame(0.1);
  game.frame(0.1);
  assertNear(xs(), [0, 1, 2, 3]);
});

Deno.test("prewarm is checked, and is held to the cap", () => {
  const { game, world, particles } = boot({ maxParticles: 500 });
  assertThrows(() => new ParticleEmitter(Trail, { prewarm: 2 as never }), Error, "true or false");
  world.spawn([Transform, new ParticleEmitter(Trail, { rate: 0, prewarm: true })]);
  world.spawn([Transform, new ParticleEmitter(Trail, { rate: 1e300, prewarm: true })]);
  game.present();
  assertEquals(particles.count, 500);
});

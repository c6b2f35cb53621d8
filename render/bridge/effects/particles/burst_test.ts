import { type Entity, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { drawnPoseOf, Renderable, Transform } from "@basalt/scene";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { Assets, Stage } from "../../mod.ts";
import * as THREE from "../../three.ts";
import { burst, installParticles, particleEffect, type ParticleEffectOptions } from "../mod.ts";
import { assertNear, boot, drawnIn, meshesIn } from "./fixtures_test.ts";

const at = [0, 0, 0] as const;
const Still = particleEffect({ speed: 0 });

/** A burst at the origin, after some steps. */
function sample(options: ParticleEffectOptions, steps = 0, count = 400) {
  const { game, world } = boot();
  burst(world, particleEffect({ life: 2, ...options }), { at, count });
  if (steps > 0) game.step(steps);
  else game.present();
  return drawnIn(game);
}

function inEachStep(system: (world: World) => void) {
  return (game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, system);
}

Deno.test("gravity and drag give the exact path at any frame rate", () => {
  const kept = 1 - Math.exp(-2);
  const paths = [[0, [3, -9.81 / 2, 0]], [2, [1.5 * kept, -4.905 * (1 - kept / 2), 0]]] as const;
  for (const [drag, expected] of paths) {
    for (const frames of [4, 144]) {
      const { game, world } = boot();
      const options = { life: 2, speed: 3, spread: 0, gravity: 1, drag };
      burst(world, particleEffect({ ...options, direction: [5, 0, 0] }), { at });
      for (let frame = 0; frame < frames; frame++) game.frame(1 / frames);
      assertNear(drawnIn(game)[0].position, [...expected]);
    }
  }
});

Deno.test("colour, size and opacity follow their lists, times the burst's own", () => {
  const { game, world } = boot();
  const effect = particleEffect({ color: [0xffff00, 0x00ffff], size: [0, 4, 2], opacity: [1, 0] });
  burst(world, effect, { at, color: 0xff00ff, size: 2, speed: 0 });
  game.frame(0.25);
  game.frame(0.25);
  game.frame(0.25);
  const [{ color, right, position }] = drawnIn(game);
  assertNear([...color, ...right, ...position], [0.25, 0, 0.75, 0.25, 6, 0, 0, 0, 0, 0], 0.005);
  game.frame(0.26);
  assertEquals(drawnIn(game), []);
});

Deno.test("each particle keeps its own values while others end", () => {
  const { game, world, particles } = boot();
  const effect = particleEffect({ mesh: "box", life: [0.1, 2], speed: 0, size: 1, spin: 0 });
  for (let x = 1; x <= 200; x++) burst(world, effect, { at: [x, 2 * x, 3 * x], size: x, color: x });
  game.step();
  const before = new Map(drawnIn(game).map((each) => [each.position.x, each]));
  game.step(9);
  assert(particles.count > 70 && particles.count < 140, `${particles.count} are left`);
  assertEquals(drawnIn(game).length, particles.count);
  for (const each of drawnIn(game)) assertEquals(each, before.get(each.position.x));
});

Deno.test("particles start evenly in their shape", () => {
  const points = (shape: ParticleEffectOptions["shape"]) =>
    sample({ shape }).map(({ position }) => position);
  const shareWithin = (all: THREE.Vector3[], radius: number) =>
    all.filter((point) => point.length() <= radius).length / all.length;
  assertNear([1, 2].map((r) => shareWithin(points({ sphere: 2 }), r)), [1 / 8, 1], 0.05);
  assertNear([1, 2].map((r) => shareWithin(points({ disc: 2 }), r)), [1 / 4, 1], 0.05);
  assertEquals([1.99, 2.01].map((r) => shareWithin(points({ ring: 2 }), r)), [0, 1]);
  const extent = (all: THREE.Vector3[]) => new THREE.Box3().setFromPoints(all);
  assertNear(extent(points({ disc: 2 })).max, [2, 0, 2], 0.15);
  assertNear(extent(points({ box: [2, 4, 6] })).min, [-1, -2, -3], 0.1);
  assertNear(extent(points({ box: [2, 4, 6] })).max, [1, 2, 3], 0.1);
});

Deno.test("particles fill the cone around their direction, or go outward", () => {
  for (const direction of [[0, 1, 0], [0, -1, 0], [1, -2, 3]] as const) {
    const drawn = sample({ direction, spread: 0.5, speed: [1, 3] }, 10);
    const axis = new THREE.Vector3(...direction);
    const distances = drawn.map(({ position }) => position.length());
    const widest = Math.max(...drawn.map(({ position }) => position.angleTo(axis)));
    assertNear([widest, Math.min(...distances), Math.max(...distances)], [0.5, 1, 3], 0.03);
  }
  for (const { position } of sample({ shape: { ring: 2 }, direction: "outward", spread: 0 }, 10)) {
    assertNear([position.length(), position.y], [3, 0]);
  }
  const sum = sample({}, 10).reduce((all, { position }) => all.add(position), new THREE.Vector3());
  assertNear(sum.divideScalar(400), [0, 0, 0], 0.1);
});

Deno.test("an entity's rotation, or a burst's direction, turns motion and meshes", () => {
  const effect = particleEffect({ mesh: "box", size: 1, direction: [0, 1, 0], spread: 0 });
  const { game, world } = boot();
  const tilted = world.spawn([Transform.from({ x: 4, roll: -Math.PI / 2 })]);
  burst(world, effect, { at: tilted, offset: [0, 1, 0] });
  burst(world, effect, { at, direction: [0, 0, -7] });
  burst(world, effect, { at, direction: [0, 0, 0] });
  game.step(5);
  const [first, second, third] = drawnIn(game);
  assertNear([...first.position, ...first.up], [4.5, 1, 0, 1, 0, 0]);
  assertNear([...second.position, ...second.up], [0, 0, -0.5, 0, 0, -1]);
  assertNear(third.position, [0, 0.5, 0]);
});

Deno.test("billboards spin, stretch along their motion, and face the camera", () => {
  const [before, after] = [0, 5].map((steps) => sample({ spin: 2, size: 1 }, steps, 1)[0].right);
  assertNear(before.cross(after), [0, 0, Math.sin(1)], 0.005);
  const [streak] = sample({ direction: [1, 0, 0], spread: 0, speed: 4, stretch: 0.5 }, 1, 1);
  assertNear([...streak.up, ...streak.right], [2.2, 0, 0, 0, -0.2, 0]);
  const { game, world, eye } = boot();
  burst(world, Still, { at });
  game.step();
  world.get(eye, Transform).setEuler({ yaw: Math.PI / 2 });
  world.clock.paused = true;
  game.frame(0.1);
  assertNear(drawnIn(game)[0].right, [0, 0, -0.2]);
});

Deno.test("one effect is one call, whose blended particles go from far to near", () => {
  const { game, world } = boot();
  for (const z of [3, -20, 5, 0, 1]) burst(world, Still, { at: [0, 0, z] });
  game.step();
  assertEquals(meshesIn(game).length, 1);
  assertEquals(drawnIn(game).map(({ position }) => position.z), [-20, 0, 1, 3, 5]);
});

Deno.test("particles run on game time", () => {
  const { game, world } = boot();
  burst(world, particleEffect({ life: 9, direction: [1, 0, 0], spread: 0 }), { at });
  const distances: number[] = [];
  function frame(): void {
    game.frame(0.2);
    game.present();
    distances.push(drawnIn(game)[0].position.x);
  }
  frame();
  world.clock.paused = true;
  frame();
  world.clock.paused = false;
  world.clock.freezeFor(0.3);
  frame();
  frame();
  world.clock.timeScale = 0.25;
  frame();
  assertNear(distances, [0.2, 0.2, 0.2, 0.3, 0.35]);
});

Deno.test("a flash that is shorter than its frame is drawn once", () => {
  const flash = particleEffect({ life: 0.01 });
  const rule = inEachStep((world) => world.tick === 1 && burst(world, flash, { at }));
  const { game } = boot({ features: [rule] });
  assertEquals([0, 1].map(() => (game.step(), drawnIn(game).length)), [1, 0]);
});

Deno.test("with follow they move with their entity, and stay where it ended", () => {
  const { game, world } = boot();
  const creep = world.spawn([Transform({ x: 1 })]);
  burst(world, particleEffect({ speed: 0, follow: true }), { at: creep, offset: [0, 2, 0] });
  game.step(7);
  world.get(creep, Transform).x = 5;
  game.step();
  assertNear(drawnIn(game)[0].position, [5, 2, 0]);
  world.despawn(creep);
  burst(world, Still, { at: creep });
  game.step();
  assertNear(drawnIn(game).flatMap(({ position }) => position.toArray()), [5, 2, 0]);
});

Deno.test("a rule may burst at an entity that it has just spawned", () => {
  let spawned: Entity;
  const spawn = inEachStep((world) => {
    burst(world, Still, { at: spawned = world.spawn([Transform({ x: 7 })]) });
  });
  const burstAgain = inEachStep((world) => burst(world, Still, { at: spawned }));
  const { game, world } = boot({ features: [spawn, burstAgain] });
  game.frame(0.15);
  assertEquals(drawnIn(game).map(({ position }) => position.x), [7, 7]);
  assertEquals(drawnPoseOf(world, spawned!).x, 7, "the burst disturbed its interpolation");
});

Deno.test("at a cap new particles are dropped and counted, until there is room", () => {
  const { game, world, particles } = boot({ maxParticles: 100 });
  const rain = particleEffect({ maxParticles: 30, life: 0.5 });
  burst(world, rain, { at, count: 50 });
  burst(world, Still, { at, count: 1e15 });
  assertEquals([particles.countOf(rain), particles.count], [30, 100]);
  assertEquals(particles.dropped, 1e15 - 50);
  game.step(6);
  burst(world, Still, { at, count: 50 });
  assertEquals([particles.countOf(rain), particles.countOf(Still)], [0, 100]);
});

Deno.test("effects that are made for each burst do not pile up", () => {
  const { game, world } = boot();
  for (let step = 0; step < 90; step++) {
    burst(world, particleEffect({ life: 0.15 }), { at });
    game.step();
  }
  assert(world.resource(THREE.Scene).getObjectsByProperty("name", "Particles").length <= 66);
});

Deno.test("particles are not picked, and hide nothing from a pick", () => {
  const { game, world } = boot();
  const crate = world.spawn([Transform, Renderable.from({ mesh: "box" })]);
  burst(world, particleEffect({ mesh: "box", size: 3, speed: 0 }), { at: [0, 0, 4] });
  game.step();
  assertEquals(world.resource(Stage).pick(0.5, 0.5)?.entity, crate);
});

Deno.test("a missing asset is named once, and the assets are never changed or freed", () => {
  const assets = new Assets();
  const { game, world } = boot({ assets });
  const shards = particleEffect({ mesh: "shard", opacity: 0.5 });
  burst(world, shards, { at });
  burst(world, Still, { at });
  assertThrows(() => game.step(), Error, 'Cannot draw particles: Cannot get the mesh "shard"');
  assertEquals(drawnIn(game).length, 1);
  game.step();

  assets.add({ meshes: { shard: new THREE.TetrahedronGeometry() } });
  burst(world, shards, { at });
  game.step();
  const parts = meshesIn(game).flatMap(({ geometry, material }) => [geometry, material].flat());
  const freed = new Set<object>();
  for (const part of [...parts, assets.mesh("shard"), assets.material("matte")]) {
    (part as THREE.Material).addEventListener("dispose", () => freed.add(part));
  }
  game.dispose();
  assertEquals([parts.length, freed.size, parts.every((part) => freed.has(part))], [4, 4, true]);
  assert(!assets.mesh("shard").hasAttribute("color") && !assets.material("matte").transparent);
});

Deno.test("bad options are refused by name, also in a game that draws nothing", () => {
  const effects: [object, string][] = [
    [{ lifetime: 1 }, 'there is no option "lifetime"'],
    [{ life: 0 }, "life must be a finite number above 0"],
    [{ life: [2, 1] }, "life[1] must be at least life[0]"],
    [{ speed: [1, 2, 3] }, "speed must be a number or [min, max]"],
    [{ color: [0, "red"] }, "color[1] must be a number from 0x000000"],
    [{ size: [] }, "size must be a number, or a list"],
    [{ opacity: 2 }, "opacity must be from 0 to 1"],
    [{ spread: 45 }, "spread must be an angle"],
    [{ gravity: NaN }, "gravity must be"],
    [{ shape: "sphere" }, "shape must be one of"],
    [{ shape: { box: [1, -1, 1] } }, "shape.box[1] must be"],
    [{ direction: [0, 0, 0] }, "direction's length must be"],
    [{ blending: "add" }, "blending must be"],
    [{ mesh: "box", texture: "spot" }, "texture must be left out with a mesh"],
  ];
  for (const [options, cause] of effects) assertThrows(() => particleEffect(options), Error, cause);
  const { world } = Game.boot();
  const bursts: [object, string][] = [
    [{ at: Transform({ x: 1 }) }, "or an entity, but is another kind of object. For a Transform"],
    [{ at: undefined }, "at must be [x, y, z] or an entity"],
    [{ at: [0, NaN, 0] }, "at[1] must be"],
    [{ count: 1.5 }, "count must be a whole number"],
    [{ color: -1 }, "color must be"],
  ];
  for (const [options, cause] of bursts) {
    assertThrows(() => burst(world, Still, { at, ...options }), Error, cause);
  }
  assertThrows(() => burst(world, { options: {} }, { at }), Error, "what particleEffect returned");
  assertThrows(() => installParticles({ maxParticles: 2e6 }), Error, "at most 1000000");
  assertThrows(() => Game.boot({ features: [installParticles()] }), Error, "needs installRender()");
});

Deno.test("the error for a missing asset says how to add it", () => {
  const cases = [
    [{ texture: "spark.png" }, 'new Assets({ textures: { "spark.png": ... } })'],
    [{ mesh: "cube" }, 'new Assets({ meshes: { "cube": ... } })'],
    [{ mesh: "box", material: "shiny" }, 'new Assets({ materials: { "shiny": ... } })'],
  ] as const;
  for (const [options, hint] of cases) {
    const { game, world } = boot();
    burst(world, particleEffect(options), { at: [0, 0, 0] });
    assertThrows(() => game.step(), Error, hint);
  }
});

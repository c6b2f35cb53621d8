import { type Entity, Game } from "@basalt/core";
import { CullState, Transform } from "@basalt/scene";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { rapier, Scene } from "../fixtures_test.ts";
import { Character, Collider, installPhysics, Joint, Physics, RigidBody } from "../mod.ts";
import { spaceOf } from "../physics.ts";
import { decodeSpace, encodeSpace } from "./codec.ts";

const SEEDS = 6;
const CUBE = Collider.box(0.8, 0.8, 0.8);

/** Makes one random change to the bodies or the joints. */
function change({ world }: Game): void {
  const { random } = world;
  const physics = world.resource(Physics);
  const bodies = world.query(RigidBody).entities();
  const place = () =>
    Transform({ x: random.range(-5, 5), y: random.range(0.4, 1.5), z: random.range(-5, 5) });
  const body = () =>
    RigidBody.dynamic({ ccd: random.next() < 0.3, linearDamping: 2, angularDamping: 4 });
  const spawn = () => world.spawn([place(), body(), CUBE, CullState]);
  if (bodies.length < 16) return void spawn();
  const one = random.pick(bodies);
  const other = random.pick(bodies.filter((entity) => entity !== one));
  const join = (to: Entity) =>
    random.pick([
      Joint.fixed(to),
      Joint.ball(to),
      Joint.ball(to, { swing: 0.5, twist: [-1, 1] }),
      Joint.hinge(to, { limits: [-Math.PI, Math.PI] }),
      Joint.hinge(to, { motor: { angle: 0.01, stiffness: 30 } }),
    ]);
  const link = () => world.add(one, join(other));
  const cull = () => world.get(one, CullState).isActive = false;
  random.pick([
    link,
    link,
    link,
    cull,
    cull,
    () => world.query(CullState).each((_, state) => void (state.isActive = true)),
    () => world.remove(one, Joint),
    () => world.despawn(one),
    () => world.add(one, body()),
    () => world.add(spawn(), join(one)),
    () => world.spawn([place(), CUBE]),
    () => physics.setVelocity(one, [random.range(-60, 60), 0, 0]),
    () => {
      for (let part = 0; part < 18; part++) {
        world.spawn([Transform({ y: part / 50 }), Collider.ball(0.1)], { parent: one });
      }
    },
    () => {
      world.query(Joint).each((entity, { kind, other }) => {
        if (kind !== "hinge" || !world.isAlive(other)) return;
        physics.setMotor(
          entity,
          random.next() < 0.3 ? { angle: random.range(-3, 3), maxTorque: 1 } : undefined,
        );
      });
    },
  ])();
}

for (let seed = 0; seed < SEEDS; seed++) {
  Deno.test(`random changes go on bit for bit when a restore follows each, seed ${seed}`, () => {
    const boot = () => Game.boot({ features: [installPhysics({ rapier })], seed });
    using plain = boot();
    using restored = boot();
    for (const { world } of [plain, restored]) {
      world.spawn([Transform({ y: -0.5 }), Collider.box(200, 1, 200)]);
    }
    for (let round = 0; round < 16; round++) {
      for (let changes = round === 0 ? 16 : [2, 12, 3, 5][round % 4]; changes > 0; changes--) {
        change(plain);
        change(restored);
        if (changes % 2 === 0) restored.restore(restored.snapshot());
      }
      restored.load(restored.save());
      assertEquals(
        restored.world.resource(Physics).counts(),
        plain.world.resource(Physics).counts(),
      );
      // Long enough, now and then, for bodies to fall asleep.
      for (const game of [plain, restored]) game.step(round % 3 === 0 ? 80 : 4);
      assertEquals(restored.digest(), plain.digest(), `in round ${round}`);
    }
  });
}

Deno.test("sleepers that are joined wake in the same order after a load", () => {
  const digests = [false, true].map((isLoaded) => {
    using scene = new Scene();
    const { world, game } = scene;
    scene.floor();
    const cubes = Array.from(
      { length: 40 },
      (_, index) => scene.spawn([index - 20, 0.4, 0], RigidBody.dynamic(), CUBE),
    );
    for (let index = 1; index < 40; index++) world.add(cubes[index], Joint.ball(cubes[index - 1]));
    game.step();
    for (const cube of cubes) world.remove(cube, Joint);
    game.step(200);
    assert(cubes.every((cube) => scene.physics.isSleeping(cube)));
    if (isLoaded) game.load(game.save());
    for (let index = 1; index < 6; index++) {
      world.add(cubes[index], Joint.ball(cubes[index - 1], { otherAnchor: [0.5, 0.3, 0.2] }));
    }
    game.step();
    const order: number[] = [];
    spaceOf("test", scene.physics).raw.forEachActiveRigidBody(({ handle }) =>
      void order.push(handle)
    );
    game.step(30);
    return [order, game.digest()];
  });
  assertEquals(digests[1], digests[0]);
});

Deno.test("a Character is still one entity's after a load, and free once that is gone", () => {
  using scene = new Scene();
  const first = scene.spawn([0, 0, 0], new Character());
  scene.game.load(scene.game.save());
  const character = scene.world.get(first, Character);
  assertThrows(() => scene.spawn([3, 0, 0], character), Error, "that very Character");
  scene.world.despawn(first);
  assertEquals(scene.physics.bodyOf(scene.spawn([6, 0, 0], character)) === undefined, false);
});

Deno.test("a later layout, or a change to a body that is not there, is refused", () => {
  using scene = new Scene();
  scene.ball([0, 0, 0], Joint.ball(scene.ball([2, 0, 0])));
  const data = encodeSpace(spaceOf("test", scene.physics));
  const { value } = data.rapier;
  const decode = (changed: object) => () =>
    decodeSpace(rapier, scene.world, { ...data, rapier: { value: { ...value, ...changed } } });
  assertThrows(decode({ layout: 3 }), Error, "layout 3");
  const jointChanges = [{ ...value.additions!.jointChanges[0], bodies: [0, 1e-320] }];
  assertThrows(decode({ additions: { ...value.additions, jointChanges } }), Error, "malformed");
});

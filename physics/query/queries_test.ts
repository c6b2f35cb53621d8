import { Transform } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";
import { assertNear, DOWN, type Scene, testRefusals, weightless, wrong } from "../fixtures_test.ts";
import { Collider, RigidBody } from "../mod.ts";

const BALL = Collider.ball(0.5);

/** A plank that lies level, with its top at y = 1.5, though it is turned. */
const PLANK = Collider.box(1, 6, 4);
const TURNED = { qz: Math.SQRT1_2, qw: Math.SQRT1_2 };

const WAYS: Record<string, (scene: Scene) => unknown> = {
  "as a step left it": (
    { world, game },
  ) => [world.spawn([Transform({ x: 10, y: 1, ...TURNED }), PLANK]), game.step()],
  "that was just added": ({ world }) =>
    world.spawn([Transform({ x: 10, y: 1, ...TURNED }), RigidBody.dynamic(), PLANK]),
  "that was just added, across a restore": (
    { world, game },
  ) => [world.spawn([Transform({ x: 10, y: 1, ...TURNED }), PLANK]), game.load(game.save())],
  "that was just teleported": (scene) => {
    const plank = scene.spawn([0, 0, 0], PLANK);
    scene.game.step();
    scene.physics.teleport(plank, [10, 1, 0], [0, 0, 1, 1]);
  },
  "whose Transform was just written": (scene) => {
    const plank = scene.spawn([0, 0, 0], RigidBody.kinematic(), PLANK);
    scene.game.step();
    Object.assign(scene.world.get(plank, Transform), { x: 10, y: 1, ...TURNED });
  },
};

for (const [name, place] of Object.entries(WAYS)) {
  Deno.test(`each query finds a collider ${name}, and changes nothing`, () => {
    using scene = weightless();
    place(scene);
    const { physics, world, game } = scene;
    const plank = world.query(Collider).single();
    const before = game.digest();
    const ray = physics.raycast([12, 9, 1], [0, -5, 0], 20)!;
    const cast = physics.castShape(BALL, [12, 9, 1], DOWN)!;
    assertNear([...ray.point, ...ray.normal, ray.distance], [12, 1.5, 1, 0, 1, 0, 7.5]);
    assertNear([...cast.point, ...cast.normal, cast.distance], [12, 1.5, 1, 0, 1, 0, 7], 0.01);
    assertEquals([ray.entity, cast.entity, physics.overlap(BALL, [12, 1.9, 1])], [plank, plank, [
      plank,
    ]]);
    assertEquals([physics.raycast([12, 9, 1], DOWN, 7), physics.overlap(BALL, [12, 2.1, 1])], [
      undefined,
      [],
    ]);
    assertEquals([
      physics.raycast([0, 9, 0], DOWN),
      physics.castShape(BALL, [0, 9, 0], DOWN),
      physics.overlap(BALL, [0, 0, 0]),
    ], [undefined, undefined, []]);
    assertEquals(game.digest(), before);
  });
}

Deno.test("layers, exclusions and sensors filter, before a step and after", () => {
  using scene = weightless();
  const sensor = scene.spawn([0, 6, 0], Collider.ball(0.5, { sensor: true }));
  const top = scene.spawn([0, 4, 0], Collider.ball(0.5, { collidesWith: 0 }));
  const low = scene.spawn([0, 2, 0], Collider.ball(0.5, { layers: 4 }));
  for (let round = 0; round < 2; round++, scene.game.step()) {
    const options = [{}, { sensors: true }, { layers: 4 }, { exclude: top }, {
      exclude: [top, low],
    }];
    const expected = [top, sensor, low, low, undefined];
    assertEquals(
      options.map((each) => scene.physics.raycast([0, 9, 0], DOWN, 20, each)?.entity),
      expected,
    );
    assertEquals(
      options.map((each) => scene.physics.castShape(BALL, [0, 9, 0], DOWN, 20, each)?.entity),
      expected,
    );
    assertEquals(
      scene.physics.overlap(Collider.box(9, 1, 1), [0, 4, 0], {
        rotation: [0, 0, 1, 1],
        exclude: top,
        sensors: true,
      }),
      [sensor, low],
    );
  }
});

Deno.test("a despawned collider is not found, and a caller may push or despawn what is", () => {
  using scene = weightless();
  const { physics, world } = scene;
  const balls = [-2, 0, 2].map((x) => scene.ball([x, 0, 0]));
  scene.game.step();
  for (const entity of physics.overlap(Collider.ball(3), [0, 0, 0])) {
    if (entity === balls[1]) world.despawn(entity);
    else physics.applyImpulse(entity, [0, 1, 0]);
  }
  assertEquals([physics.raycast([0, 9, 0], DOWN), physics.overlap(Collider.ball(3), [0, 0, 0])], [
    undefined,
    [balls[0], balls[2]],
  ]);
  scene.game.step();
  assert(scene.positionOf(balls[2])[1] > 0);
});

testRefusals({
  "a NaN origin": [
    ({ physics }) => physics.raycast([NaN, 0, 0], DOWN),
    "Cannot cast a ray: origin[0] must be",
  ],
  "no direction": [
    ({ physics }) => physics.castShape(BALL, [0, 0, 0], [0, 0, 0]),
    "direction must be other than zero",
  ],
  "a NaN range": [({ physics }) => physics.raycast([0, 0, 0], DOWN, NaN), "maxDistance must be"],
  "a misspelt option": [
    ({ physics }) => physics.raycast([0, 0, 0], DOWN, 1, wrong({ layer: 1 })),
    'there is no option "layer"',
  ],
  "a radius for a shape": [
    ({ physics }) => physics.overlap(wrong(2), [0, 0, 0]),
    "the shape must be a Collider",
  ],
});

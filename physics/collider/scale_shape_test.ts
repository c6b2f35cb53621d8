import type { Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { weightless } from "../fixtures_test.ts";
import { add, lengthOf, listOf, scaled, scaledByAxis, unit, vectorOf } from "../math/isometry.ts";
import { Collider, type ColliderOptions, type Quat, RigidBody } from "../mod.ts";
import { spaceOf } from "../physics.ts";

const about = (axis: Vec3, angle: number): Quat => [
  ...listOf(scaled(unit(vectorOf(axis)), Math.sin(angle / 2))),
  Math.cos(angle / 2),
];

const CORNERS = [[0.9, -0.3, 0], [0, 0.8, 0.1], [0, -0.3, 0.7], [-0.6, -0.4, -0.5]].flat();
const SHAPES: Record<string, (options: ColliderOptions) => Collider> = {
  box: (options) => Collider.box(2, 0.6, 1, options),
  hull: (options) => Collider.hull(CORNERS, options),
  mesh: (options) => Collider.mesh(CORNERS, [0, 1, 2, 0, 3, 1, 1, 3, 2, 0, 2, 3], options),
  compound: (options) =>
    Collider.compound([
      Collider.box(2, 0.6, 1, { rotation: about([0, 1, 1], 0.4) }),
      Collider.hull(CORNERS, { position: [0.2, 0.1, 0], rotation: about([1, 0, 0], Math.PI / 2) }),
    ], options),
};
const SCALES: Vec3[] = [[3, 1, 0.5], [-1, 1, 1], [2, -2, -2], [-1, -1, -1], [1, -3, 1], [
  -2,
  1,
  -3,
]];
const TURNS = [
  about([0, 0, 1], Math.PI / 2),
  about([0, 1, 0], 0.5),
  about([1, 2, 3], 1),
  about([1, 1, 1], 2 * Math.PI / 3),
];
const DIRECTIONS: Vec3[] = [[1, 0.1, 0.2], [-1, 0.3, 0], [0.1, 1, -0.4], [0.5, -1, 0.2], [
  0,
  0.2,
  1,
], [-0.6, -0.5, -1]];
const CENTRE: Vec3 = [0.3, -0.2, 0.1];

/** Scaling a shape and the rays that hit it alike must scale the points where they do. */
function assertScales(collider: Collider, scale: Vec3, tolerance: number, asChild = false): void {
  using plain = weightless();
  using scene = weightless();
  plain.spawn([0, 0, 0], collider);
  const parent = scene.world.spawn([
    Transform.from({ scale }),
    RigidBody.kinematic(),
    asChild ? [] : collider,
  ]);
  if (asChild) scene.world.spawn([Transform, collider], { parent });
  const [{ reach, collider: built }] = spaceOf("test", scene.physics).colliders.values();
  const grow = (point: Readonly<Vec3>) => scaledByAxis(vectorOf(point), vectorOf(scale));
  for (const direction of DIRECTIONS) {
    const from = listOf(add(vectorOf(CENTRE), vectorOf(direction), -9));
    const expected = grow(plain.physics.raycast(from, direction)!.point);
    const hit = scene.physics.raycast(listOf(grow(from)), listOf(grow(direction)));
    const error = hit && lengthOf(add(vectorOf(hit.point), expected, -1));
    assert(
      error! < tolerance,
      `it is ${error} off, at a scale of ${scale} and a turn of ${collider.rotation}`,
    );
    assert(lengthOf(add(expected, built.translation(), -1)) <= reach + tolerance);
  }
}

for (const [name, make] of Object.entries(SHAPES)) {
  Deno.test(`a turned ${name} is stretched and mirrored along its entity's axes`, () => {
    for (const [index, rotation] of TURNS.entries()) {
      for (const scale of SCALES) {
        assertScales(make({ position: CENTRE, rotation }), scale, 2e-3, index % 2 === 0);
      }
    }
  });
}

Deno.test("a cylinder is mirrored, lengthened and sheared, and a capsule mirrored", () => {
  const cylinder = (rotation: Quat) => Collider.cylinder(0.5, 2, { position: CENTRE, rotation });
  assertScales(cylinder(TURNS[0]), [-3, 1, 1], 0.01);
  for (const scale of SCALES) assertScales(cylinder(TURNS[2]), scale, 0.01);
  assertScales(
    Collider.capsule(0.5, 2, { position: CENTRE, rotation: TURNS[2] }),
    [2, -2, 2],
    0.01,
  );
});

Deno.test("a slanted capsule stays round, and lies along its stretched axis", () => {
  using scene = weightless();
  const capsule = Collider.capsule(0.1, 2 * Math.SQRT2, {
    rotation: about([0, 0, 1], -Math.PI / 4),
  });
  scene.world.spawn([Transform.from({ scale: [3, 1, 2] }), capsule]);
  const tip = scene.physics.raycast([9, 3, 0], [-3, -1, 0])!.point;
  assertAlmostEquals(lengthOf(add(vectorOf(tip), { x: 3, y: 1, z: 0 }, -1)), 0, 0.01);
  assertAlmostEquals(scene.physics.raycast([1.5, 0.5, 9], [0, 0, -1])!.point[2], 0.2, 0.01);
});

Deno.test("a sheared body weighs what its volume does, however thin it is", () => {
  using scene = weightless();
  for (const thickness of [1, 1e-3, 1e-6]) {
    for (const scale of [[-3, 1, 2], [100, 0.01, 1], [1e-3, 2e-3, 1e-3]] as Vec3[]) {
      const plank = scene.world.spawn([
        Transform.from({ scale }),
        RigidBody.dynamic(),
        Collider.box(4, thickness, 2, { rotation: TURNS[2], density: 1e6 }),
      ]);
      const mass = 8e6 * thickness * Math.abs(scale[0] * scale[1] * scale[2]);
      if (thickness === 1 && scale[0] < 100) {
        assertAlmostEquals(scene.physics.massOf(plank) / mass, 1, 0.01);
      }
      assertEquals(scene.physics.counts().colliders, 1);
      scene.game.step();
      scene.world.despawn(plank);
    }
  }
});

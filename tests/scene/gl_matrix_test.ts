/** A game's own gl-matrix values, in each package that takes a point or a rotation. */
import { Game, prefab } from "@basalt/core";
import {
  Collider,
  installPhysics,
  Joint,
  loadRapier,
  Physics,
  RigidBody,
  spawnRagdoll,
} from "@basalt/physics";
import { field } from "@basalt/render/gltf";
import {
  Camera,
  cameraView,
  DebugDraw,
  installDebugDraw,
  installTransforms,
  pointerRay,
  Renderable,
  setPointerRay,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";
import { raycast, VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { quat, vec3 } from "gl-matrix";

type MakeList = (...numbers: number[]) => ArrayLike<number>;

/** Runs a job with plain arrays and with typed ones, and expects one result. `reuse` overwrites every array so far. */
function assertSameForEachArray(job: (list: MakeList, reuse: () => void) => unknown): void {
  const expected = job((...numbers) => numbers, () => {});
  for (const Kind of [Array, Float32Array, Float64Array]) {
    const made = [];
    const list = (...numbers) => made[made.push(Kind.of(...numbers)) - 1];
    assertEquals(job(list, () => made.forEach((array) => array.fill(NaN))), expected, Kind.name);
  }
}

Deno.test("a Transform view reads into gl-matrix values, and writes from them", () => {
  using game = Game.boot();
  const { world } = game;
  const ship = world.spawn([prefab("Ship", Transform, Velocity)]);
  const transform = world.get(ship, Transform);
  transform.setPosition(vec3.fromValues(1, 2, 3));
  transform.setScale(vec3.fromValues(4, 5, 6));
  transform.setRotation(quat.fromValues(0, 3, 0, 4));
  assertEquals(Object.values(world.copy(ship, Transform)), [1, 2, 3, 0, 0.6, 0, 0.8, 4, 5, 6]);
  assertEquals(
    [transform.getPosition(), transform.getRotation(), transform.getScale()],
    [[1, 2, 3], [0, 0.6, 0, 0.8], [4, 5, 6]],
  );

  const out = vec3.create();
  assertStrictEquals(transform.getPosition(out), out);
  assertEquals([...out], [1, 2, 3]);
  assertEquals([...transform.getScale(out)], [4, 5, 6]);
  vec3.transformQuat(out, [0, 0, -1], transform.getRotation(quat.create()));
  assertAlmostEquals(out[0], transform.forwardX, 1e-6);
});

Deno.test("a vector of the wrong length, or with NaN, is refused before anything is written", () => {
  using game = Game.boot();
  const transform = game.world.get(game.world.spawn([Transform]), Transform);
  const before = game.digest();
  const cases = [
    [() => transform.setPosition(vec3.fromValues(1, NaN, 0)), "position[1] must be a finite"],
    [() => transform.setScale(quat.create()), "scale must be [x, y, z]"],
    [() => transform.setRotation(vec3.create()), "rotation must be a quaternion"],
    [() => transform.setRotation(quat.fromValues(1, 0, 0, NaN)), "rotation[3] must be a finite"],
    [() => transform.setRotation(new Float32Array(4)), "its quaternion is zero"],
    [() => transform.getPosition(quat.create()), "out must be an array of 3"],
    [() => transform.getScale(null), "out must be an array of 3"],
    [() => transform.getRotation(vec3.create()), "out must be an array of 4"],
    [() => transform.lookAt(new Float32Array(2)), "point must be [x, y, z]"],
    [() => transform.lookAt([1, 0, 0], vec3.create()), "up is zero"],
    [() => Transform.from({ position: [1, 2, 3], y: 0 }), "position is given twice"],
    [() => Transform.from({ rotation: quat.create(), yaw: 1 }), "rotation is given twice"],
    [() => Collider.ball(1, { rotation: vec3.fromValues(0, 0, 1) }), "must be a quaternion"],
  ];
  for (const [act, message] of cases) assertThrows(act, Error, message);
  assertEquals(game.digest(), before);
});

Deno.test("a call that takes x, y and z gives the same for one vector", () => {
  using game = Game.boot({ features: [installTransforms()] });
  const { world } = game;
  const parts = [Transform.from({ x: 1, yaw: 0.3, scale: 2 }), WorldTransform, Camera];
  const eye = world.spawn(parts);
  const pose = world.get(eye, WorldTransform);
  const view = cameraView(world, eye);
  const point = vec3.fromValues(1, 2, -30);
  assertEquals(pose.localToWorld(point), pose.localToWorld(1, 2, -30));
  assertEquals(pose.worldToLocal(point), pose.worldToLocal(1, 2, -30));
  assertEquals(view.worldToScreen(point), view.worldToScreen(1, 2, -30));
  assertEquals([point, [1, 0, 5]].map((each) => view.frustum.containsPoint(each)), [true, false]);
  assertEquals([1, 9].map((radius) => view.frustum.intersectsSphere([1, 0, 5], radius)), [
    false,
    true,
  ]);

  const byVector = world.get(eye, Transform);
  const byNumbers = world.get(world.spawn(parts), Transform);
  byVector.lookAt(point, vec3.fromValues(1, 0, 0));
  byNumbers.lookAt(1, 2, -30, [1, 0, 0]);
  assertEquals(byVector.getRotation(), byNumbers.getRotation());
  assertAlmostEquals(byVector.upX, 1);
});

Deno.test("scene takes typed arrays, and keeps none", () => {
  assertSameForEachArray((list, reuse) => {
    using game = Game.boot({ features: [installDebugDraw()] });
    const { world } = game;
    const parts = [
      Transform.from({ position: list(1, 2, 3), rotation: list(0, 1, 0, 1), scale: list(1, 2, 4) }),
      Renderable.from({ bounds: { min: list(0, 0, 0), max: list(1, 2, 3) } }),
    ];
    world.spawn([Transform.from({ lookAt: list(1, 2, 3), up: list(1, 0, 0) })]);
    setPointerRay(world, { origin: list(0, 9, 0), direction: list(0, -1, 0) });
    const debug = Object.assign(world.resource(DebugDraw), { enabled: true });
    debug.sphere(list(1, 2, 3), 0.1);
    debug.box(list(0, 0, 0), list(1, 2, 3));
    reuse();
    const ends = new Float32Array(6 * debug.count);
    debug.writeLines(ends, new Uint32Array(debug.count));
    const placed = world.copy(world.spawn(parts), Transform);
    assertEquals([placed.y, placed.scaleZ, placed.qy], [2, 4, placed.qw]);
    game.step();
    return [game.digest(), pointerRay(world), ends];
  });
});

Deno.test("physics takes typed arrays, and keeps none", async () => {
  const rapier = await loadRapier();
  assertSameForEachArray((list, reuse) => {
    using game = Game.boot({ features: [installPhysics({ rapier, gravity: list(0, -8, 0) })] });
    const { world } = game;
    const physics = world.resource(Physics);
    const tilt = list(0.5, 0, 0, 1);
    const post = world.spawn([Transform, RigidBody.fixed()]);
    const corners = [list(0, 0, 0), list(1, 0, 0), list(0, 1, 0), list(0, 0, 1)];
    const body = world.spawn([
      Transform({ x: 1 }),
      RigidBody.dynamic({ velocity: list(0, 1, 0), angularVelocity: list(1, 0, 0) }),
      Collider.hull(corners, { position: list(0, 0.5, 0), rotation: tilt }),
      Joint.hinge(post, {
        anchor: list(-1, 0, 0),
        otherAnchor: list(0, 0, 0),
        axis: list(0, 0, 1),
        restRotation: tilt,
      }),
    ]);
    spawnRagdoll(world, [
      { name: "trunk", from: list(0, 0, 0), to: list(0, 1, 0), radius: 0.2 },
      { name: "arm", parent: "trunk", from: list(0, 1, 0), to: list(1, 1, 0), radius: 0.1 },
    ], {
      pose: { x: 9, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 },
      rotations: { arm: tilt },
      blow: list(1, 0, 0),
    });
    physics.teleport(body, list(1, 0, 0), tilt);
    physics.applyImpulse(body, list(0, 0.5, 0), list(1, 0, 0));
    const hits = [
      physics.raycast(list(9, 5, 0), list(0, -1, 0)),
      physics.castShape(Collider.box(1, 1, 1), list(9, 5, 0), list(0, -1, 0), 9, {
        rotation: tilt,
      }),
    ];
    assert(hits.every(Boolean));
    reuse();
    game.step(5);
    return [game.digest(), hits];
  });
});

Deno.test("voxels and scene fields take typed arrays, and keep none", () => {
  assertSameForEachArray((list, reuse) => {
    const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
    const filled = [
      blocks.fillBox(list(0, 0, 0), list(16, 2, 16), "stone"),
      blocks.fillSphere(list(12, 2, 12), 2, "sand"),
    ];
    const hit = raycast(blocks, list(3.5, 15, 3.5), list(0, -1, 0));
    const path = new VoxelNavigation(blocks).findPath(list(2, 2, 2), list(6, 2, 3));
    const spin = field.vector({ default: list(1, 2, 3) });
    assert(hit && path);
    reuse();
    return [filled, hit, path, spin.parse(spin.fallback)];
  });
});

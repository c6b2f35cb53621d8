/** `Transform`'s helpers against three.js, whose Euler order "YXZ" is yaw, pitch, roll. */
import { assert } from "@std/assert";
import { Game, type ValueOf } from "@basalt/core";
import { type EulerAngles, Transform, type TransformOptions } from "@basalt/scene";
import * as fc from "fast-check";
import { angle, angles, assertClose, between, point } from "./fixtures.ts";
import { Euler, Matrix4, Quaternion, Vector3 } from "./three.ts";

type View = ValueOf<typeof Transform>;

const { world } = Game.boot();
const RUNS = { seed: 1, numRuns: 500 };
const offThePoles = fc.record({ yaw: angle, pitch: between(-1.55, 1.55), roll: angle });

function transform(options: TransformOptions = {}): View {
  return world.get(world.spawn([Transform.from(options)]), Transform);
}

function quaternionOf({ yaw = 0, pitch = 0, roll = 0 }: EulerAngles): Quaternion {
  return new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, "YXZ"));
}

/** A quaternion and its negative are the same rotation. */
function assertTurnedAs({ qx, qy, qz, qw }: View, expected: Quaternion, tolerance?: number): void {
  const sign = expected.dot(new Quaternion(qx, qy, qz, qw)) < 0 ? -1 : 1;
  assertClose([qx, qy, qz, qw].map((value) => sign * value), expected, tolerance);
}

Deno.test("setEuler and Transform.from give three's quaternion", () =>
  fc.assert(
    fc.property(angles, angles, (before, after) => {
      const view = transform(before);
      assertTurnedAs(view, quaternionOf(before));
      view.setEuler(after);
      assertTurnedAs(view, quaternionOf(after));
    }),
    RUNS,
  ));

Deno.test("yaw, pitch and roll read as three's", () =>
  fc.assert(
    fc.property(offThePoles, (turn) => {
      const { yaw, pitch, roll } = transform(turn);
      const { x, y, z } = new Euler().setFromQuaternion(quaternionOf(turn), "YXZ");
      // On the circle, since pi and -pi are one angle.
      const circle = (value: number) => [Math.cos(value), Math.sin(value)];
      assertClose([yaw, pitch, roll].flatMap(circle), [y, x, z].flatMap(circle));
      assert(Math.abs(yaw) <= Math.PI && Math.abs(roll) <= Math.PI);
    }),
    RUNS,
  ));

Deno.test("the angles that are read give the rotation back, at and near the poles too", () => {
  const nearPole = fc.tuple(fc.constantFrom(1, -1), fc.integer({ min: 1, max: 17 }))
    .map(([side, digits]) => side * (Math.PI / 2 - 10 ** -digits));
  const turns = fc.oneof(angles, fc.record({ yaw: angle, pitch: nearPole, roll: angle }));
  return fc.assert(
    fc.property(turns, (turn) => {
      const view = transform(turn);
      assertTurnedAs(view, quaternionOf(view), 1e-8);
    }),
    RUNS,
  );
});

Deno.test("assigning to one angle keeps the other two", () =>
  fc.assert(
    fc.property(offThePoles, fc.constantFrom("yaw", "pitch", "roll"), angle, (turn, name, to) => {
      const view = transform(turn);
      view[name] = to;
      assertTurnedAs(view, quaternionOf({ ...turn, [name]: to }));
    }),
    RUNS,
  ));

Deno.test("right, up and forward are three's turned +X, +Y and -Z", () =>
  fc.assert(
    fc.property(angles, (turn) => {
      const view = transform({ ...turn, scale: 3 });
      const q = quaternionOf(turn);
      const turned = (x: number, y: number, z: number) => new Vector3(x, y, z).applyQuaternion(q);
      assertClose([view.rightX, view.rightY, view.rightZ], turned(1, 0, 0));
      assertClose([view.upX, view.upY, view.upZ], turned(0, 1, 0));
      assertClose([view.forwardX, view.forwardY, view.forwardZ], turned(0, 0, -1));
    }),
    RUNS,
  ));

Deno.test("lookAt turns as a three.js camera does", () =>
  fc.assert(
    fc.property(point, point, fc.option(point, { nil: undefined }), angles, (eye, at, up, turn) => {
      const from = new Vector3(...eye);
      const to = new Vector3(...at);
      const above = new Vector3(...up ?? [0, 1, 0]);
      fc.pre(to.clone().sub(from).normalize().cross(above.clone().normalize()).length() > 1e-3);
      const expected = new Quaternion().setFromRotationMatrix(
        new Matrix4().lookAt(from, to, above),
      );
      const [x, y, z] = eye;
      const view = transform({ x, y, z, ...turn });
      view.lookAt(...at, up);
      assertTurnedAs(view, expected);
      assertTurnedAs(transform({ x, y, z, lookAt: at, up }), expected);
    }),
    RUNS,
  ));

Deno.test("looking straight or nearly straight up or down faces there, from any rotation", () =>
  fc.assert(
    fc.property(
      angles,
      fc.constantFrom(1, -1),
      fc.constantFrom(0, 1e-300, 1e-12, 1e-9, 2e-9, 1e-7),
      (turn, side, off) => {
        const view = transform(turn);
        view.lookAt(off, side, -off);
        assertClose([view.forwardX, view.forwardY, view.forwardZ], [off, side, -off], 1e-12);
        assertClose([Math.hypot(view.qx, view.qy, view.qz, view.qw)], [1], 1e-15);
        assert([view.yaw, view.pitch, view.roll].every(Number.isFinite));
      },
    ),
    RUNS,
  ));

Deno.test("looking at its own position changes nothing", () =>
  fc.assert(
    fc.property(point, angles, ([x, y, z], turn) => {
      const view = transform({ x, y, z, ...turn });
      const before = [view.qx, view.qy, view.qz, view.qw];
      view.lookAt(x, y, z);
      assertClose([view.qx, view.qy, view.qz, view.qw], before, 0);
    }),
    RUNS,
  ));

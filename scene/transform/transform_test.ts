import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Game } from "@basalt/core";
import { Transform, type TransformOptions } from "./transform.ts";

const { world } = Game.boot();
const viewOf = (options: TransformOptions) =>
  world.get(world.spawn([Transform.from(options)]), Transform);
const dataOf = (options: TransformOptions) =>
  world.copy(world.spawn([Transform.from(options)]), Transform);
const IDENTITY = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, scaleX: 1, scaleY: 1, scaleZ: 1 };

Deno.test("a Transform is the identity by default, and faces -Z", () => {
  assertEquals(world.copy(world.spawn([Transform]), Transform), IDENTITY);
  assertEquals(dataOf({}), IDENTITY);
  const { yaw, pitch, roll, forwardX, forwardY, forwardZ } = viewOf({});
  assertEquals([yaw, pitch, roll, forwardX, forwardY, forwardZ], [0, 0, 0, 0, 0, -1]);
});

Deno.test("positive angles turn left, look up and raise the right side", () => {
  assertAlmostEquals(viewOf({ yaw: Math.PI / 2 }).forwardX, -1);
  assertAlmostEquals(viewOf({ pitch: Math.PI / 2 }).forwardY, 1);
  assertAlmostEquals(viewOf({ roll: Math.PI / 2 }).rightY, 1);
});

Deno.test("scale sets each axis that has none of its own", () => {
  assertEquals(dataOf({ scale: 2, scaleY: 5 }), { ...IDENTITY, scaleX: 2, scaleY: 5, scaleZ: 2 });
});

Deno.test("Transform.from normalises a quaternion of any size", () => {
  for (const size of [1, 1e200, 1e-200]) {
    const { qx, qy, qz, qw } = dataOf({ qy: 3 * size, qw: 4 * size });
    assertEquals([qx, qz], [0, 0]);
    assertAlmostEquals(qy, 0.6);
    assertAlmostEquals(qw, 0.8);
  }
});

Deno.test("setEuler takes an angle that is left out as 0", () => {
  const view = viewOf({ yaw: 1, roll: 1 });
  view.setEuler({ pitch: 0.5 });
  assertEquals([view.yaw, view.roll], [0, 0]);
  assertAlmostEquals(view.pitch, 0.5);
});

Deno.test("looking straight up or down keeps the heading", () => {
  for (const side of [1, -1]) {
    const view = viewOf({ yaw: 0.7 });
    view.lookAt(0, side, 0);
    assertAlmostEquals(view.yaw, 0.7);
    assertAlmostEquals(view.pitch, side * Math.PI / 2);
    assertEquals(view.roll, 0);
  }
});

Deno.test("lookAt faces a point however near or far", () => {
  for (const x of [1e-300, 1e300]) assertAlmostEquals(viewOf({ lookAt: [x, 0, 0] }).forwardX, 1);
});

Deno.test("Transform.from refuses what is no transform", () => {
  const cases: [unknown, ErrorConstructor, string][] = [
    [undefined, TypeError, "the options must be an object"],
    [{ yaww: 1 }, TypeError, 'there is no option "yaww"'],
    [{ x: NaN }, RangeError, "x must be a finite number, but is NaN"],
    [{ scale: "2" }, RangeError, 'scale must be a finite number, but is "2"'],
    [{ yaw: 0, qw: 1 }, TypeError, "its rotation is given twice"],
    [{ yaw: 0, lookAt: [1, 0, 0] }, TypeError, "its rotation is given twice"],
    [{ scale: 2, scaleX: 1, scaleY: 1, scaleZ: 1 }, TypeError, "scale would do nothing"],
    [{ up: [0, 1, 0] }, TypeError, "up means nothing alone"],
    [{ lookAt: [1, 0] }, RangeError, "lookAt must be [x, y, z], but is an array of 2"],
    [{ lookAt: null }, RangeError, "lookAt must be [x, y, z], but is null"],
    [{ lookAt: [1, NaN, 0] }, RangeError, "lookAt[1] must be a finite number"],
    [{ lookAt: [1, 0, 0], up: [0, 0, 0] }, RangeError, "up is zero"],
    [{ qw: 0 }, RangeError, "its quaternion is zero"],
  ];
  for (const [options, kind, cause] of cases) {
    const make = () => Transform.from(options as TransformOptions);
    assertThrows(make, kind, `Cannot make a Transform: ${cause}`);
  }
  assertThrows(() => Transform({ yaw: 1 }), Error, "Transform.from takes more");
});

Deno.test("a refused rotation leaves the Transform as it was", () => {
  const entity = world.spawn([Transform]);
  const view = world.get(entity, Transform);
  assertThrows(() => view.setEuler({ y: 1 }), TypeError, 'there is no option "y"');
  assertThrows(() => view.setEuler({ yaw: 1, roll: NaN }), RangeError, "roll must be a finite");
  for (const name of ["yaw", "pitch", "roll"] as const) {
    assertThrows(() => view[name] = Infinity, RangeError, `${name} must be a finite number`);
  }
  assertThrows(() => view.lookAt(0, NaN, 0), RangeError, "y must be a finite number");
  assertThrows(() => view.lookAt(1, 0, 0, [0, 0, 0]), RangeError, "up is zero");
  assertEquals(world.copy(entity, Transform), IDENTITY);
});

Deno.test("from takes a scale for each axis as a list", () => {
  const { world } = Game.boot();
  const at = world.get(world.spawn([Transform.from({ scale: [2, 3, 4], scaleZ: 5 })]), Transform);
  assertEquals([at.scaleX, at.scaleY, at.scaleZ], [2, 3, 5]);
  assertThrows(() => Transform.from({ scale: [1, NaN, 1] }), RangeError, "scale[1] must be");
});

/**
 * The **pointer ray** is where a player points, in world space. It is input like any other, so
 * rules may read it, and recordings keep it whatever the window's shape or the view's camera.
 *
 * @module
 */
import { type Actions, actions, type Vec3, type Vec3Like, type World } from "@basalt/core";
import { checkVector } from "@basalt/core/support";
import type { Ray } from "./camera_view.ts";

const ORIGIN = ["x", "y", "z"] as const;
const DIRECTION = ["dx", "dy", "dz"] as const;

/** The axes that hold each seat's pointer ray. */
export const Pointer: Actions<"x" | "y" | "z" | "dx" | "dy" | "dz"> = actions("Pointer", [
  ...ORIGIN,
  ...DIRECTION,
]);

/**
 * The ray that the last step latched, or `undefined` while the seat points nowhere.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { pointerRay, setPointerRay } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * setPointerRay(game.world, { origin: [0, 9, 0], direction: [0, -1, 0] });
 * assertEquals(pointerRay(game.world), undefined);
 * game.step();
 * assertEquals(pointerRay(game.world), { origin: [0, 9, 0], direction: [0, -1, 0] });
 * ```
 */
export function pointerRay(world: World, seat = 0): Ray | undefined {
  const axes = world.axes(Pointer, seat);
  const direction = DIRECTION.map((name) => axes.value(name)) as Vec3;
  if (direction.every((part) => part === 0)) return undefined;
  return { origin: ORIGIN.map((name) => axes.value(name)) as Vec3, direction };
}

/** Sets the ray for the next step, or clears it. Input bindings do this, and so may a test. */
export function setPointerRay(
  world: World,
  ray: { readonly origin: Vec3Like; readonly direction: Vec3Like } | undefined,
  seat = 0,
): void {
  const { origin, direction } = ray ?? { origin: [0, 0, 0], direction: [0, 0, 0] };
  checkVector("set the pointer ray", "origin", origin);
  checkVector("set the pointer ray", "direction", direction);
  const axes = world.axes(Pointer, seat);
  ORIGIN.forEach((name, axis) => axes.setValue(name, origin[axis]));
  DIRECTION.forEach((name, axis) => axes.setValue(name, direction[axis]));
}

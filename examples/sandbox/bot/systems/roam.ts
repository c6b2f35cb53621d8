import type { World } from "@basalt/core";
import { Action } from "../../shared/actions.ts";

/** Has a seat's player run about, jumping, digging and building as it goes. */
export function roam(world: World, seat: number): void {
  const { random } = world;
  const axes = world.axes(Action, seat);
  const buttons = world.buttons(Action, seat);
  axes.setValue("moveZ", -1);
  axes.addDelta("lookX", random.range(-0.8, 0.8));
  axes.addDelta("lookY", random.range(-0.2, 0.2));
  buttons.tap(random.pick(["jump", "jump", "jump", "dig", "build", "drop", "next"] as const));
}

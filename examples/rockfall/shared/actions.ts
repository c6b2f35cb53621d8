import { type Actions, actions } from "@basalt/core";

/** All that a player can do. Moving and aiming are along the world's axes, and the slope is at -Z. */
export const Action: Actions<"moveX" | "moveZ" | "jump" | "aimX" | "aimY" | "aimZ" | "fire"> =
  actions("Action", ["moveX", "moveZ", "jump", "aimX", "aimY", "aimZ", "fire"]);

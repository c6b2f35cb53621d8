import { type Actions, actions } from "@basalt/core";

/** All that a player can do, on seat 0. `moveX` is to the right, and `moveZ` towards the camera. */
export const Action: Actions<"moveX" | "moveZ" | "jump" | "fire"> = actions("Action", [
  "moveX",
  "moveZ",
  "jump",
  "fire",
]);

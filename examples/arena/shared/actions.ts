import { type Actions, actions } from "@basalt/core";

/** The hero's input, on seat 0. `moveX` is to the right, and `moveZ` towards the camera. */
export const Action: Actions<"moveX" | "moveZ" | "strike" | "roll" | "lock"> = actions(
  "Action",
  ["moveX", "moveZ", "strike", "roll", "lock"],
  { bufferWindow: 12 / 60 },
);

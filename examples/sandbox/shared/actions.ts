import { type Actions, actions } from "@basalt/core";

/** The input of one seat. Moving is by value and relative to the heading; looking is by delta. */
export const Action: Actions<
  "moveRight" | "moveForward" | "lookRight" | "lookUp" | "jump" | "dig" | "build" | "nextMaterial"
> = actions("Action", [
  "moveRight",
  "moveForward",
  "lookRight",
  "lookUp",
  "jump",
  "dig",
  "build",
  "nextMaterial",
]);

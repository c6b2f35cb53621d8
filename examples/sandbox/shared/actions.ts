import { type Actions, actions } from "@basalt/core";

const NAMES = ["moveX", "moveZ", "lookX", "lookY", "jump", "dig", "build", "drop", "next"] as const;

/**
 * The input of one seat. The signs are those of the engine's space, seen from the player: moving is
 * right and back, by value, and looking is left and up, by delta. A press of `next` goes round the
 * palette, and its value chooses from it, counting from 1.
 */
export const Action: Actions<typeof NAMES[number]> = actions("Action", NAMES);

import { columns, tag } from "@basalt/core";

const transient = true;

/** The player above the hips. */
export const Torso = tag("Torso", { transient });
/** A leg of the player: -1 is the left, and 1 the right. */
export const Leg = columns("Leg", { side: "f32" }, { transient });
/** The bubble round a player whom rocks cannot hurt. */
export const Shield = tag("Shield", { transient });
/** The part of a pickup that bobs and spins. */
export const Trinket = tag("Trinket", { transient });

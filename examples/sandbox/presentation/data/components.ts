import { columns, tag } from "@basalt/core";

/** The seat that this client looks from. A host may change it at any time. */
export class Viewpoint {
  static readonly transient = true;

  /** A server's client writes its input on seat 0, whichever seat it has there. */
  isOnline = false;

  constructor(public seat: number | undefined) {}
}

const transient = true;

/** Part of a figure. It swings this far in a stride, or if it `nods`, follows a player's gaze. */
export const Limb = columns("Limb", { swing: "f32", nods: "bool" }, { transient });
/** The frame round the aimed block. */
export const Highlight = tag("Highlight", { transient });

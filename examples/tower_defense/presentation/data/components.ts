import { columns, tag } from "@basalt/core";

/** The spot that is marked, with its tower's range. A HUD writes it. */
export class Selection {
  static readonly transient = true;
  /** An index into the level's `spots`. */
  spot: number | undefined = undefined;
  /** The kind whose range an empty spot shows. By default the level's first. */
  tower: string | undefined = undefined;
}

const transient = true;

/** The island and all that stands on it. */
export const Land = tag("Land", { transient });
/** Part of a creep that hops along. One with a `color` turns icy while it is slowed. */
export const Gait = columns("Gait", { size: "f32", color: "u32" }, { transient });
/** Part of a health bar: the `fill`, or the frame behind it. */
export const Bar = columns("Bar", { width: "f32", height: "f32", fill: "bool" }, { transient });
/** Part of a tower that stands still while its spot turns to aim. */
export const Footing = tag("Footing", { transient });
/** A weapon, which kicks back this far when it fires. */
export const Recoil = columns("Recoil", { kick: "f32" }, { transient });
/** Part of the selection's mark, as wide as the range or else as the spot. */
export const Mark = columns("Mark", { ranged: "bool" }, { transient });

import { columns, tag } from "@basalt/core";

/** Where the camera looks, and how hard it shakes. */
export class Framing {
  static readonly transient = true;
  x = 0;
  z = 0;
  shake = 0;
}

const transient = true;

/** Under a foe: the ground that its strike will cover, and the ring of the hero's lock. */
export const Warning = tag("Warning", { transient });
export const LockRing = tag("LockRing", { transient });
export const Flame = columns("Flame", { size: "f32" }, { transient });

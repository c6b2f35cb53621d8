import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { cameraOf } from "../../common/framing.ts";
import type { Position } from "../shared.ts";

/** The seat that this game looks from. A host may change it at any time, as when a server answers. */
export class Viewpoint {
  static readonly transient = true;

  /** A server's client `isOnline`, and writes its input on seat 0, whichever seat it has there. */
  constructor(public seat: number | undefined, public isOnline = false) {}
}

export function eyeOf(world: World): Position {
  return world.get(cameraOf(world), Transform);
}

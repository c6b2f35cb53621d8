import type { Vec3, World } from "@basalt/core";
import { CrateWanted } from "./events.ts";

export type CrateRefusal = "there is no room" | "there are too many";

/** The answer to a `CrateWanted` that made no crate. It is transient, since no rule reads it. */
export class CrateRefused {
  static readonly transient = true;

  /** `seat` says who asked, if a player did. */
  constructor(readonly reason: CrateRefusal, readonly seat?: number) {}
}

/** Only a refusal needs the seat. As a field of `CrateWanted` it would change digests and saves. */
const seats = new WeakMap<CrateWanted, number>();

/** Asks for a crate on behalf of a player. */
export function requestCrate(world: World, middle: Readonly<Vec3>, seat: number): void {
  const request = new CrateWanted(middle);
  seats.set(request, seat);
  world.emit(request);
}

export function refuseCrate(world: World, request: CrateWanted, reason: CrateRefusal): void {
  world.emit(new CrateRefused(reason, seats.get(request)));
}

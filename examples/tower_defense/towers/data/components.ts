import { columns, despawnOnExit, GameTimer, prefab } from "@basalt/core";
import { Transform, Velocity } from "@basalt/scene";
import type { Tier } from "../../shared/level.ts";
import { Status } from "../../shared/standing.ts";

/** The weapon on a spot's entity. It starts loaded. */
export class Tower {
  readonly reload: GameTimer = new GameTimer(0);

  constructor(readonly tier: Tier) {}
}

export const Homing = columns("Homing", { target: "entity", damage: "f64" });
export const Payload = columns("Payload", { damage: "f64", radius: "f64" });
export const Ring = columns("Ring", { radius: "f64", frosty: "bool" });

/** Follows one creep, and never misses. */
export const Bolt = prefab("Bolt", Transform, Homing, despawnOnExit(Status.playing));

/** Is lobbed at the ground, and hits every creep near where it lands. */
export const Shell = prefab("Shell", Transform, Velocity, Payload, despawnOnExit(Status.playing));

/** Marks for a moment the ground that a shell or a frost pulse covered. */
export const Burst = prefab("Burst", Transform, Ring);

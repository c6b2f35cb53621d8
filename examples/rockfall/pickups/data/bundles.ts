import { type Bundle, despawnAfter, despawnOnExit } from "@basalt/core";
import { Collider } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Layers } from "../../shared/arena.ts";
import { Pickup, type PickupKind } from "../../shared/components.ts";
import { Status } from "../../shared/standing.ts";
import { LIFE_SECONDS, RADIUS } from "./config.ts";

export function pickupBundle(kind: PickupKind, x: number, z: number): Bundle {
  return [
    new Pickup(kind),
    Transform({ x, y: 0.8, z }),
    Collider.ball(RADIUS, { sensor: true, layers: Layers.pickups, collidesWith: Layers.player }),
    despawnAfter(LIFE_SECONDS),
    despawnOnExit(Status.playing),
  ];
}

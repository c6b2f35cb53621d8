import { type Bundle, despawnOnExit, GameTimer, type Vec3 } from "@basalt/core";
import { Collider } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Pickup, type PickupKind } from "../../shared/components.ts";
import { Layer } from "../../shared/layers.ts";
import { PICKUP_RADIUS } from "../../shared/sizes.ts";
import { Status } from "../../shared/standing.ts";
import { LIFE_SECONDS } from "./config.ts";

export function pickupBundle(kind: PickupKind, [x, y, z]: Vec3): Bundle {
  return [
    new Pickup(kind, new GameTimer(LIFE_SECONDS)),
    Transform({ x, y, z }),
    Collider.ball(PICKUP_RADIUS, {
      sensor: true,
      layers: Layer.pickup,
      collidesWith: Layer.player,
    }),
    despawnOnExit(Status.playing),
  ];
}

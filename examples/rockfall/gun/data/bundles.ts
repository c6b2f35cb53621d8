import { type Bundle, despawnOnExit, type Vec3 } from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Shot } from "../../shared/components.ts";
import { Layer } from "../../shared/layers.ts";
import { SHOT_RADIUS } from "../../shared/sizes.ts";
import { Status } from "../../shared/standing.ts";

export function shotBundle([x, y, z]: Vec3): Bundle {
  return [
    Shot,
    Transform({ x, y, z }),
    RigidBody.dynamic({ mass: 0.1, gravityScale: 0, ccd: true, lockRotation: true }),
    Collider.ball(SHOT_RADIUS, { layers: Layer.shot, collidesWith: Layer.rock }),
    despawnOnExit(Status.playing),
  ];
}

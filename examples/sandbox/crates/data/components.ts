import { type Bundle, type Tag, tag, type Vec3 } from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Layers } from "../../shared/bodies.ts";
import { CRATE_MASS, CRATE_SIZE } from "./config.ts";

export const Crate: Tag = tag("Crate");

export const CRATE_SHAPE: Collider = Collider.box(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE, {
  layers: Layers.crates,
});

export function crateBundle([x, y, z]: Readonly<Vec3>): Bundle {
  return [
    Crate,
    Transform({ x, y, z }),
    RigidBody.dynamic({ mass: CRATE_MASS }),
    CRATE_SHAPE,
  ];
}

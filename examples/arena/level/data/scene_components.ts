import type { Vec3 } from "@basalt/core";
import { Collider } from "@basalt/physics";
import { field, sceneComponent } from "@basalt/render/gltf";
import { Layers } from "../../shared/fighter.ts";
import { Brazier, Gate, Start } from "../../shared/progress.ts";

const options = { layers: Layers.scenery, friction: 0.9 };

/** A shape of the given whole size about the node, so that its mesh is free to be ornate. */
const Solid = sceneComponent(
  "Solid",
  { shape: field.oneOf(["box", "cylinder"], { default: "box" }), size: field.vector() },
  ({ shape, size }) => [solid(shape, size)],
);

function solid(shape: "box" | "cylinder", [width, height, depth]: Readonly<Vec3>): Collider {
  return shape === "box"
    ? Collider.box(width, height, depth, options)
    : Collider.cylinder(width / 2, height, options);
}

export const SCENE_COMPONENTS = [
  Solid,
  ...[Start, Gate, Brazier].map((mark) => sceneComponent(mark.name, {}, () => [mark])),
];

import { type Feature, Schedules, type Vec3 } from "@basalt/core";
import { Collider } from "@basalt/physics";
import {
  bakeLevel,
  field,
  type Gltf,
  installLevels,
  loadGltf,
  sceneComponent,
} from "@basalt/render/gltf";
import { Layers } from "./fighter.ts";
import { Brazier, Gate, Start } from "./shared.ts";

const options = { layers: Layers.scenery, friction: 0.9 };

/** A collider of the given size, centred on the node. It does not depend on the node's mesh. */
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

const SCENE_COMPONENTS = [
  Solid,
  ...[Start, Gate, Brazier].map((mark) => sceneComponent(mark.name, {}, () => [mark])),
];

/** `base` is the address of the example's folder, or of any file in it. */
export function loadLevel(base: string | URL): Promise<Gltf> {
  return loadGltf("assets/arena.glb", { base });
}

/** The ground and the walls, and the markers that the other features look for. */
export function installLevel(level: Gltf): Feature {
  return (game) => {
    installLevels()(game);
    game.addSystem(
      Schedules.startup,
      (world) => bakeLevel(world, level, { components: SCENE_COMPONENTS }),
      { name: "bakeArena" },
    );
  };
}

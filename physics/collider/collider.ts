import type { Quat, QuatLike, Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import {
  ALL_LAYERS,
  checkFlag,
  checkLayers,
  checkQuat,
  checkRange,
  checkVec3,
  SMALLEST,
} from "../math/checks.ts";
import { checkHasVolume, copyPoints, type PlacedShape, type Shape } from "./shape.ts";

/** Options for every kind of {@linkcode Collider}. */
export interface ColliderOptions {
  /** Where its centre is, in the entity's space. */
  readonly position?: Vec3Like;
  /** How it is turned, in the entity's space. */
  readonly rotation?: QuatLike;
  /** In kilograms for each cubic metre. By default 1. A body's `mass` scales it. */
  readonly density?: number;
  /** By default 0.5. Two that touch use the mean of theirs. */
  readonly friction?: number;
  /** How much it bounces, from 0, the default, to 1. Two that touch use the greater of theirs. */
  readonly restitution?: number;
  /** A mask of the 16 layers that it is on. By default the first. */
  readonly layers?: number;
  /** A mask of the layers that it meets. By default all. Two meet only if each lists the other. */
  readonly collidesWith?: number;
  /** Makes it report what enters it, and stop nothing. It has no mass. */
  readonly sensor?: boolean;
}

const OPTIONS = [
  "position",
  "rotation",
  "density",
  "friction",
  "restitution",
  "layers",
  "collidesWith",
  "sensor",
];

/**
 * Gives an entity with a `Transform` a shape, in metres. It is part of the entity's body, or of the nearest
 * ancestor's, and with neither it is fixed. It never changes: to change the shape, add another.
 */
export class Collider implements PlacedShape, Required<ColliderOptions> {
  /** Its shape, before the entity's scale. */
  readonly shape: Shape;
  /** Where its centre is, in the entity's space. */
  readonly position: Readonly<Vec3>;
  /** How it is turned, in the entity's space. */
  readonly rotation: Readonly<Quat>;
  /** In kilograms for each cubic metre. */
  readonly density: number;
  /** How much it grips. */
  readonly friction: number;
  /** How much it bounces. */
  readonly restitution: number;
  /** The layers that it is on. */
  readonly layers: number;
  /** The layers that it meets. */
  readonly collidesWith: number;
  /** Whether it only reports what enters it. */
  readonly sensor: boolean;

  /** Prefer `box`, `ball` and the rest. */
  constructor(shape: Shape, options: ColliderOptions = {}) {
    const action = `make a ${shape?.kind} Collider`;
    checkOptions(action, options, OPTIONS);
    this.shape = checkShape(action, shape);
    this.position = checkVec3(action, "position", options.position ?? [0, 0, 0]);
    this.rotation = checkQuat(action, "rotation", options.rotation ?? [0, 0, 0, 1]);
    this.density = checkRange(action, "density", options.density ?? 1, 0, 1e6);
    this.friction = checkRange(action, "friction", options.friction ?? 0.5, 0);
    this.restitution = checkRange(action, "restitution", options.restitution ?? 0, 0, 1);
    this.layers = checkLayers(action, "layers", options.layers ?? 1);
    this.collidesWith = checkLayers(action, "collidesWith", options.collidesWith ?? ALL_LAYERS);
    this.sensor = checkFlag(action, "sensor", options.sensor ?? false);
    Object.freeze(this);
  }

  /** A box of that whole width, height and depth. */
  static box(width: number, height: number, depth: number, options?: ColliderOptions): Collider {
    return new Collider({ kind: "box", size: [width, height, depth] }, options);
  }

  /** A ball. */
  static ball(radius: number, options?: ColliderOptions): Collider {
    return new Collider({ kind: "ball", radius }, options);
  }

  /** An upright capsule, whose height includes its ends. */
  static capsule(radius: number, height: number, options?: ColliderOptions): Collider {
    return new Collider({ kind: "capsule", radius, height }, options);
  }

  /** An upright cylinder. */
  static cylinder(radius: number, height: number, options?: ColliderOptions): Collider {
    return new Collider({ kind: "cylinder", radius, height }, options);
  }

  /** The smallest convex shape around some points, given flat or as a list of lists. */
  static hull(
    points: ArrayLike<number> | readonly Vec3Like[],
    options?: ColliderOptions,
  ): Collider {
    return new Collider({ kind: "hull", points: points as Float32Array }, options);
  }

  /** Triangles, for scenery. It is a surface with no inside, so prefer hulls for what moves. */
  static mesh(
    positions: ArrayLike<number>,
    indices: ArrayLike<number>,
    options?: ColliderOptions,
  ): Collider {
    return new Collider({
      kind: "mesh",
      positions: positions as Float32Array,
      indices: indices as Uint32Array,
    }, options);
  }

  /** Several shapes as one. Of each part, only its shape, `position` and `rotation` count. */
  static compound(parts: readonly Collider[], options?: ColliderOptions): Collider {
    return new Collider({ kind: "compound", parts }, options);
  }
}

/** Gives a copy, which the caller cannot change afterwards. */
function checkShape(action: string, shape: Shape): Shape {
  const size = (name: string, value: number, least = SMALLEST): number =>
    checkRange(action, name, value, least, 1e6);
  switch (shape?.kind) {
    case "box":
      return {
        kind: "box",
        size: [
          size("width", shape.size[0]),
          size("height", shape.size[1]),
          size("depth", shape.size[2]),
        ],
      };
    case "ball":
      return { kind: "ball", radius: size("radius", shape.radius) };
    case "capsule":
    case "cylinder": {
      const { kind } = shape;
      const radius = size("radius", shape.radius);
      return {
        kind,
        radius,
        height: size("height", shape.height, kind === "capsule" ? 2 * radius : SMALLEST),
      };
    }
    case "hull": {
      const points = copyPoints(action, shape.points, 4);
      checkHasVolume(action, points);
      return { kind: "hull", points };
    }
    case "mesh": {
      const positions = copyPoints(action, shape.positions, 3);
      const indices = Array.from(shape.indices ?? []);
      if (indices.length === 0 || indices.length % 3 !== 0) {
        refuse(action, "the indices", "three for each triangle", indices);
      }
      const stray = indices.findIndex((index) =>
        !Number.isInteger(index) || index < 0 || 3 * index >= positions.length
      );
      if (stray >= 0) {
        refuse(
          action,
          `index ${stray}`,
          `that of one of the ${positions.length / 3} points`,
          indices[stray],
        );
      }
      return { kind: "mesh", positions, indices: Uint32Array.from(indices) };
    }
    case "compound":
      if (!Array.isArray(shape.parts) || shape.parts.length === 0) {
        refuse(action, "the parts", "a list of colliders", shape.parts);
      }
      return { kind: "compound", parts: shape.parts.map((part) => checkPart(action, part)) };
    default:
      return refuse("make a Collider", "the shape", "one such as Collider.ball makes", shape);
  }
}

function checkPart(action: string, part: PlacedShape): PlacedShape {
  if (!(part instanceof Collider)) refuse(action, "each part", "a Collider", part);
  const { shape, position, rotation } = part;
  if (shape.kind === "mesh" || shape.kind === "compound") {
    throw new TypeError(`Cannot ${action}: a part cannot be a ${shape.kind}`);
  }
  return { shape, position, rotation };
}

import type { Entity, QuatLike, Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import { buildShape, type BuiltShape, offsetOf, UNSCALED } from "../collider/build_shape.ts";
import { Collider } from "../collider/collider.ts";
import {
  ALL_LAYERS,
  checkDirection,
  checkFlag,
  checkLayers,
  checkQuat,
  checkRange,
  checkVec3,
  LARGEST,
} from "../math/checks.ts";
import { combine, type Isometry, listOf, rotationOf, unit, vectorOf } from "../math/isometry.ts";
import type { Space } from "../space/space.ts";
import { ColliderQuery, isPartOf } from "./collider_query.ts";
import type { Impact } from "./results.ts";

/** What a query may find. */
export interface QueryOptions {
  /** A mask of the layers to look on. By default all. */
  readonly layers?: number;
  /** An entity to pass over, or several, with every collider that is part of its body. */
  readonly exclude?: Entity | readonly Entity[];
  /** Whether sensors count. By default they do not. */
  readonly sensors?: boolean;
}

/** Options for a query with a shape. */
export interface ShapeQueryOptions extends QueryOptions {
  /** How the shape is turned. */
  readonly rotation?: QuatLike;
}

/** Where a ray or a shape met a collider. */
export interface PhysicsHit {
  /** The entity that has the collider. */
  readonly entity: Entity;
  /** The point on its surface. */
  readonly point: Vec3;
  /** Its outward normal there. A ray that starts inside gives all 0. */
  readonly normal: Vec3;
  /** How far the ray or the shape went, in metres. */
  readonly distance: number;
}

const OPTIONS = ["layers", "exclude", "sensors"];
const SHAPE_OPTIONS = [...OPTIONS, "rotation"];

export function castRay(
  space: Space,
  origin: Vec3Like,
  direction: Vec3Like,
  range: number,
  options: QueryOptions,
): PhysicsHit | undefined {
  const action = "cast a ray";
  checkOptions(action, options, OPTIONS);
  const from = vectorOf(checkVec3(action, "origin", origin));
  const heading = unit(vectorOf(checkDirection(action, "direction", direction)));
  return hitOf(queryFor(space, action, options).castRay(from, heading, checkReach(action, range)));
}

export function castShape(
  space: Space,
  collider: Collider,
  origin: Vec3Like,
  direction: Vec3Like,
  range: number,
  options: ShapeQueryOptions,
): PhysicsHit | undefined {
  const action = "cast a shape";
  const [shape, from] = placeShape(space, action, collider, origin, options);
  const heading = unit(vectorOf(checkDirection(action, "direction", direction)));
  return hitOf(
    queryFor(space, action, options).castShape(
      shape,
      from,
      heading,
      checkReach(action, range),
      true,
    ),
  );
}

export function overlap(
  space: Space,
  collider: Collider,
  position: Vec3Like,
  options: ShapeQueryOptions,
): Entity[] {
  const action = "find overlaps";
  const [shape, at] = placeShape(space, action, collider, position, options);
  return [
    ...new Set(
      queryFor(space, action, options).overlaps(shape, at).map(({ record }) => record.entity),
    ),
  ].sort((a, b) => a - b);
}

function checkReach(action: string, range: number): number {
  return Math.min(4 * LARGEST, checkRange(action, "maxDistance", range, 0, Infinity));
}

function placeShape(
  space: Space,
  action: string,
  collider: Collider,
  position: Vec3Like,
  options: ShapeQueryOptions,
): [BuiltShape, Isometry] {
  checkOptions(action, options, SHAPE_OPTIONS);
  if (!(collider instanceof Collider) || collider.shape.kind === "mesh") {
    refuse(action, "the shape", "a Collider other than a mesh", collider);
  }
  const rotation = rotationOf(checkQuat(action, "rotation", options.rotation ?? [0, 0, 0, 1]));
  const at = { position: vectorOf(checkVec3(action, "the position", position)), rotation };
  return [
    buildShape(space.rapier, collider.shape, UNSCALED),
    combine(at, offsetOf(collider, UNSCALED)),
  ];
}

function queryFor(
  space: Space,
  action: string,
  { layers = ALL_LAYERS, exclude = [], sensors = false }: QueryOptions,
): ColliderQuery {
  const excluded = [exclude].flat();
  checkLayers(action, "layers", layers);
  checkFlag(action, "sensors", sensors);
  if (!excluded.every(Number.isSafeInteger)) {
    refuse(action, "exclude", "an entity, or a list of them", exclude);
  }
  return new ColliderQuery(
    space,
    (record) =>
      (record.layers & layers) !== 0 && (sensors || !record.isSensor) &&
      !excluded.some((entity) => isPartOf(record, entity)),
  );
}

function hitOf(impact: Impact | undefined): PhysicsHit | undefined {
  return impact &&
    {
      entity: impact.record.entity,
      point: listOf(impact.point),
      normal: listOf(impact.normal),
      distance: impact.distance,
    };
}

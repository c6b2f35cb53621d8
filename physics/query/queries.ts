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
import { MAX_ENDLESS_RANGE, MAX_ENDLESS_REACH } from "./block_ground.ts";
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
  const query = queryFor(space, action, options);
  return hitOf(query.castRay(from, heading, checkDistance(query, action, range)));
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
  const query = queryFor(space, action, options);
  checkShapeSize(query, action, shape);
  return hitOf(query.castShape(shape, from, heading, checkDistance(query, action, range), true));
}

export function overlap(
  space: Space,
  collider: Collider,
  position: Vec3Like,
  options: ShapeQueryOptions,
): Entity[] {
  const action = "find overlaps";
  const [shape, at] = placeShape(space, action, collider, position, options);
  const query = queryFor(space, action, options);
  checkShapeSize(query, action, shape);
  return [...new Set(query.overlaps(shape, at).map(({ record }) => record.entity))]
    .sort((a, b) => a - b);
}

function checkDistance(query: ColliderQuery, action: string, range: number): number {
  checkRange(action, "maxDistance", range, 0, Infinity);
  if (range > MAX_ENDLESS_RANGE && range !== Infinity && query.ground()?.blocks.isEndless) {
    const rule = `at most ${MAX_ENDLESS_RANGE} in an endless world, or left out`;
    refuse(action, "maxDistance", rule, range);
  }
  return Math.min(4 * LARGEST, range);
}

function checkShapeSize(query: ColliderQuery, action: string, { reach }: BuiltShape): void {
  if (reach <= MAX_ENDLESS_REACH || !query.ground()?.blocks.isEndless) return;
  throw new RangeError(
    `Cannot ${action}: in an endless world a shape may reach ${MAX_ENDLESS_REACH} m from its centre. ` +
      "Use a smaller one, or exclude the VoxelGround entity",
  );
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

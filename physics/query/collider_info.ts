import type { Entity } from "@basalt/core";

/** What a query's filter knows of a collider. */
export interface ColliderInfo {
  readonly entity: Entity;
  /** The entity whose body it is part of. */
  readonly owner: Entity;
  readonly isSensor: boolean;
  readonly layers: number;
  readonly collidesWith: number;
}

/** Whether neither is a sensor, and each lists a layer of the other. */
export function canCollide(one: ColliderInfo, other: ColliderInfo): boolean {
  return !one.isSensor && !other.isSensor && (one.layers & other.collidesWith) !== 0 &&
    (other.layers & one.collidesWith) !== 0;
}

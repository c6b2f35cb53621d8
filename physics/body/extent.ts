/**
 * How far each body's colliders reach. Asking Rapier is slow, so the answers are kept.
 *
 * @module
 */
import { type Row, rowOf } from "@basalt/core";
import { lengthOf } from "../math/isometry.ts";
import type { BodyRecord, ColliderRecord, Space } from "../space/space.ts";

/** Rapier lets no body go faster, in metres a second. */
export const TOP_SPEED = 400;

export interface Extent {
  readonly colliders: readonly ColliderRecord[];
  /** From the body's origin. */
  readonly reach: number;
  readonly hasSensor: boolean;
}

const extents = new WeakMap<BodyRecord, Extent>();

/** The driven bodies, in lists that are quick to go through. */
export interface DrivenExtents {
  readonly bodies: readonly BodyRecord[];
  readonly rows: readonly Row[];
  readonly reaches: readonly number[];
  readonly withSensors: readonly BodyRecord[];
}

const drivenExtents = new WeakMap<Space, DrivenExtents>();

/** Between steps it may leave out dirty colliders, and have removed ones and their bodies. */
export function drivenExtentsOf(space: Space): DrivenExtents {
  let known = drivenExtents.get(space);
  if (known) return known;
  const bodies = [...space.driven];
  const measured = bodies.map((body) => extentOf(space, body));
  drivenExtents.set(
    space,
    known = {
      bodies,
      rows: bodies.map(({ entity }) => rowOf(entity)),
      reaches: measured.map(({ reach }) => reach),
      withSensors: bodies.filter((_, index) => measured[index].hasSensor),
    },
  );
  return known;
}

/** Between steps it may leave out dirty colliders. During a step it is exact. */
export function extentOf(space: Space, body: BodyRecord): Extent {
  const extent = extents.get(body) ?? measure(space, body);
  for (const record of extent.colliders) {
    if (space.colliders.get(record.collider.handle) !== record) return measure(space, body);
  }
  return extent;
}

/** Each step must call it, before its dirty colliders are forgotten. */
export function forgetChangedExtents(space: Space): void {
  for (const { owner } of space.dirty) {
    const body = space.bodies.get(owner);
    if (!body) continue;
    extents.delete(body);
    if (space.driven.has(body)) drivenExtents.delete(space);
  }
  if (space.removed.size > 0) drivenExtents.delete(space);
}

function measure(space: Space, body: BodyRecord): Extent {
  const colliders = space.collidersOn(body);
  const extent = {
    colliders,
    reach: colliders.reduce((most, record) => Math.max(most, reachInBody(record)), 0),
    hasSensor: colliders.some(({ isSensor }) => isSensor),
  };
  extents.set(body, extent);
  return extent;
}

export function reachInBody({ collider, reach }: ColliderRecord): number {
  return lengthOf(collider.translationWrtParent()!) + reach;
}

/**
 * An **anchor** is a parent of `Static` entities that has no `WorldTransform` of their own kind to
 * tell whether it moved. Its last world pose decides whether they are looked at, so that pose is
 * state and no mere cache.
 *
 * @module
 */
import type { Entity } from "@basalt/core";

/** The last world pose of each anchor. */
export type AnchorPoses = Map<Entity, Float64Array>;

/** The anchors of simulation entities. */
export class StaticAnchors {
  readonly poses: AnchorPoses = new Map();
}

/** The anchors of transient entities, among which are their simulation parents. */
export class TransientAnchors {
  static readonly transient = true;
  readonly poses: AnchorPoses = new Map();
}

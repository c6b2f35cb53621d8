/**
 * Keeps reparented entities from jumping. A new parent is applied immediately, but poses are
 * delayed, so for a while the poses being shown are relative to the old parent. A **path** stores
 * those poses in world space, and each is converted to the entity's current parent when it is
 * shown. A path does not refer to the old parent, which may be despawned or become the entity's
 * child.
 *
 * @module
 */
import type { Entity } from "../../ecs/entity/entity.ts";
import type { World } from "../../game/world.ts";
import type { PendingTeleports } from "./pending_teleports.ts";
import { blendPoses, compose, IDENTITY, type Pose, relativeTo } from "./pose.ts";
import type { PoseTracks } from "./pose_tracks.ts";

/** The server's ticks that matter to one update. */
export interface Timing {
  /** The tick that is about to be shown. */
  readonly shown: number;
  /** The tick at which the server previously checked for changes. */
  readonly previous: number;
  /** The tick of this update. */
  readonly tick: number;
}

interface Path {
  /** `poses` has one pose per tick, from `first` to the last known tick under the old parent. */
  readonly first: number;
  readonly poses: readonly Pose[];
  /** The first known tick under the new parent. */
  readonly end: number;
}

/** An entity's world pose and path from before it was reparented. */
export interface BeforeReparent {
  readonly pose: Pose;
  readonly path: Path | undefined;
}

export class ReparentSmoother {
  readonly #paths = new Map<Entity, Path>();
  /** World poses by tick, cached during one call so that each ancestor is composed only once. */
  readonly #cache = new Map<number, Map<Entity, Pose>>();

  constructor(
    readonly world: World,
    readonly tracks: PoseTracks,
    readonly teleports: PendingTeleports,
  ) {}

  forget(entity: Entity): void {
    this.#paths.delete(entity);
  }

  /** Call it before applying an update. `posed` has the entities whose pose the update changes. */
  captureBefore(
    reparented: readonly Entity[],
    posed: ReadonlySet<Entity>,
    timing: Timing,
  ): Map<Entity, BeforeReparent> {
    const beforeReparent = new Map<Entity, BeforeReparent>();
    const current = new Map<Entity, Pose>();
    if (posed.size + this.#paths.size === 0) return beforeReparent;
    const moved = new Set(reparented);
    for (const entity of moved) {
      // An entity without a Transform affects its children's poses instead.
      if (!this.tracks.has(entity)) {
        for (const child of this.world.childrenOf(entity)) moved.add(child);
      }
      // If the server left the Transform unchanged, the entity jumped there, so it jumps here too.
      if (!posed.has(entity) && !this.#paths.has(entity)) continue;
      beforeReparent.set(entity, {
        pose: this.#composeDown(entity, current, (next, parent) => this.#currentPose(next, parent)),
        path: this.tracks.isInterpolated(entity) ? this.#pathOf(entity, timing) : undefined,
      });
    }
    this.#cache.clear();
    return beforeReparent;
  }

  /** Call it after setting the new parents. It restores each world pose before observers run. */
  placeAfter(beforeReparent: ReadonlyMap<Entity, BeforeReparent>): void {
    for (const [entity, { path }] of beforeReparent) if (path) this.#paths.set(entity, path);
    const current = new Map<Entity, Pose>();
    for (const entity of beforeReparent.keys()) {
      this.#composeDown(entity, current, (next, parent) => {
        const previous = beforeReparent.get(next);
        if (previous) {
          const local = relativeTo(parent, previous.pose);
          this.tracks.show(next, local);
          this.tracks.writePredicted(next, local);
        }
        return this.#currentPose(next, parent);
      });
    }
  }

  /** Call it once all the tracks have moved to `tick`. */
  moveTo(tick: number): void {
    if (this.#paths.size === 0) return;
    for (const [entity, { end }] of this.#paths) {
      if (tick < end) continue;
      this.#paths.delete(entity);
      this.tracks.show(entity, this.tracks.at(entity, tick));
    }
    const current = new Map<Entity, Pose>();
    for (const entity of this.#paths.keys()) {
      this.#composeDown(entity, current, (next, parent) => {
        const path = this.#paths.get(next);
        if (path) this.tracks.show(next, relativeTo(parent, this.#poseOnPath(next, path, tick)));
        return this.#currentPose(next, parent);
      });
    }
    this.#cache.clear();
  }

  #pathOf(entity: Entity, { shown, previous, tick }: Timing): Path {
    const first = Math.min(Math.floor(shown), previous);
    const poses: Pose[] = [];
    for (let at = first; at <= previous; at++) poses.push(this.#worldPoseAt(entity, at));
    return { first, poses, end: tick };
  }

  #poseOnPath(entity: Entity, { first, poses, end }: Path, tick: number): Pose {
    const last = first + poses.length - 1;
    if (tick > last) {
      if (this.teleports.has(entity, end)) return poses.at(-1)!;
      // Recomputed each time, because a predicted parent is not where the server had it.
      const arrival = this.#worldPoseAt(entity, end);
      return blendPoses(poses.at(-1)!, arrival, (tick - last) / (end - last));
    }
    const since = Math.max(0, tick - first);
    const index = Math.floor(since);
    if (this.teleports.has(entity, first + index + 1)) return poses[index];
    return blendPoses(poses[index], poses[index + 1] ?? poses[index], since - index);
  }

  #worldPoseAt(entity: Entity, tick: number): Pose {
    if (!this.#cache.has(tick)) this.#cache.set(tick, new Map());
    return this.#composeDown(entity, this.#cache.get(tick)!, (next, parent) => {
      const path = this.#paths.get(next);
      if (path && tick < path.end) return this.#poseOnPath(next, path, tick);
      return compose(parent, this.tracks.at(next, tick));
    });
  }

  #currentPose(entity: Entity, parent: Pose): Pose {
    return compose(parent, this.tracks.current(entity));
  }

  /**
   * Computes an entity's world pose. It calls `poseOf` for the entity and each ancestor that is not
   * in `known`, from the root down.
   */
  #composeDown(
    entity: Entity,
    known: Map<Entity, Pose>,
    poseOf: (entity: Entity, parent: Pose) => Pose,
  ): Pose {
    const chain: Entity[] = [];
    let ancestor: Entity | undefined = entity;
    while (ancestor !== undefined && !known.has(ancestor)) {
      chain.push(ancestor);
      ancestor = this.world.parentOf(ancestor);
    }
    let pose = ancestor === undefined ? IDENTITY : known.get(ancestor)!;
    for (const next of chain.reverse()) known.set(next, pose = poseOf(next, pose));
    return pose;
  }
}

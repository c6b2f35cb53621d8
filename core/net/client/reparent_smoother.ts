/**
 * Keeps reparented entities in place. A new parent applies as it arrives, but poses are shown late, so
 * for a while those that are due were measured from the old parent. A **path** holds them in world space
 * instead, and each is shown relative to the parent that the entity has by then. A path needs nothing of
 * the old parent, which may be despawned, or become the entity's child.
 *
 * @module
 */
import type { Entity } from "../../ecs/entity/entity.ts";
import type { World } from "../../game/world.ts";
import { blendPoses, compose, IDENTITY, type Pose, relativeTo } from "./pose.ts";
import type { PoseTracks } from "./pose_tracks.ts";

/** The server's ticks that matter to one update. */
export interface Timing {
  /** The one that is about to be shown. */
  readonly shown: number;
  /** That of the server's look before this one. */
  readonly previous: number;
  /** The update's own. */
  readonly tick: number;
}

interface Path {
  /** A pose for each tick from `first` on, as far as the last that was known under the old parent. */
  readonly first: number;
  readonly poses: readonly Pose[];
  /** The first tick that is known under the new one. */
  readonly end: number;
}

/** An entity that is being reparented, as it was before. */
export interface BeforeReparent {
  readonly pose: Pose;
  readonly path: Path | undefined;
}

export class ReparentSmoother {
  readonly #paths = new Map<Entity, Path>();
  /** World poses by tick, kept for the length of one call so that ancestors are composed once. */
  readonly #cache = new Map<number, Map<Entity, Pose>>();

  constructor(readonly world: World, readonly tracks: PoseTracks) {}

  forget(entity: Entity): void {
    this.#paths.delete(entity);
  }

  /** Call it before an update changes anything, with the entities that it will reparent and pose. */
  captureBefore(
    reparented: readonly Entity[],
    posed: ReadonlySet<Entity>,
    timing: Timing,
  ): Map<Entity, BeforeReparent> {
    const beforeReparent = new Map<Entity, BeforeReparent>();
    const present = new Map<Entity, Pose>();
    if (posed.size + this.#paths.size === 0) return beforeReparent;
    const moved = new Set(reparented);
    for (const entity of moved) {
      // Without a Transform of its own, it passes the change on to its children.
      if (!this.tracks.has(entity)) {
        for (const child of this.world.childrenOf(entity)) moved.add(child);
      }
      // One whose Transform the server left as it was has jumped there, and jumps here too.
      if (!posed.has(entity) && !this.#paths.has(entity)) continue;
      beforeReparent.set(entity, {
        pose: this.#composeDown(entity, present, (next, parent) => this.#presentPose(next, parent)),
        path: this.tracks.isInterpolated(entity) ? this.#pathOf(entity, timing) : undefined,
      });
    }
    this.#cache.clear();
    return beforeReparent;
  }

  /** Call it once they have their parents. It puts each where it was, for the observers to see. */
  placeAfter(beforeReparent: ReadonlyMap<Entity, BeforeReparent>): void {
    for (const [entity, { path }] of beforeReparent) if (path) this.#paths.set(entity, path);
    const present = new Map<Entity, Pose>();
    for (const entity of beforeReparent.keys()) {
      this.#composeDown(entity, present, (next, parent) => {
        const previous = beforeReparent.get(next);
        if (previous) {
          const local = relativeTo(parent, previous.pose);
          this.tracks.show(next, local);
          this.tracks.writePredicted(next, local);
        }
        return this.#presentPose(next, parent);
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
    const present = new Map<Entity, Pose>();
    for (const entity of this.#paths.keys()) {
      this.#composeDown(entity, present, (next, parent) => {
        const path = this.#paths.get(next);
        if (path) this.tracks.show(next, relativeTo(parent, this.#poseOnPath(next, path, tick)));
        return this.#presentPose(next, parent);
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
      // Worked out anew each time, since a predicted parent is not where the server had it.
      const arrival = this.#worldPoseAt(entity, end);
      return blendPoses(poses.at(-1)!, arrival, (tick - last) / (end - last));
    }
    const since = Math.max(0, tick - first);
    const index = Math.floor(since);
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

  #presentPose(entity: Entity, parent: Pose): Pose {
    return compose(parent, this.tracks.present(entity));
  }

  /** An entity's world pose. `poseOf` gives that of each ancestor that is not `known`, from the top down. */
  #composeDown(
    entity: Entity,
    known: Map<Entity, Pose>,
    poseOf: (entity: Entity, parent: Pose) => Pose,
  ): Pose {
    const lineage: Entity[] = [];
    let above: Entity | undefined = entity;
    for (; above !== undefined && !known.has(above); above = this.world.parentOf(above)) {
      lineage.push(above);
    }
    let pose = above === undefined ? IDENTITY : known.get(above)!;
    for (const next of lineage.reverse()) known.set(next, pose = poseOf(next, pose));
    return pose;
  }
}

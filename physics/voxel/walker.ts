import type { Entity } from "@basalt/core";
import { Character } from "../character/character.ts";
import type { Cylinder } from "../character/cylinder.ts";
import type { Follower } from "../character/traffic.ts";
import type { Vector } from "../math/isometry.ts";
import { canCollide, type ColliderInfo } from "../query/collider_info.ts";
import type { Space } from "../space/space.ts";
import { levelDistance } from "./polyline.ts";

/** How far ahead a character that has no path is taken to be going, in metres. */
const ASSUMED_ROUTE = 4;

/** A character where physics last put it, as the rules for giving way see it during one call. */
export class Walker implements ColliderInfo {
  readonly owner: Entity;
  readonly isSensor = false;
  readonly layers: number;
  readonly collidesWith: number;
  readonly body: Cylinder;

  /** Nothing, if the entity is not a character. */
  static of(space: Space, entity: Entity): Walker | undefined {
    const record = space.bodies.get(entity);
    if (record?.role !== "character" || !space.world.isAlive(entity)) return undefined;
    return new Walker(space, entity, space.world.get(entity, Character), record.placed);
  }

  private constructor(
    readonly space: Space,
    readonly entity: Entity,
    readonly character: Character,
    readonly at: Vector,
  ) {
    this.owner = entity;
    this.layers = character.options.layers;
    this.collidesWith = character.options.collidesWith;
    this.body = character.options;
  }

  get follower(): Follower | undefined {
    return this.space.traffic?.followers.get(this.entity);
  }

  /** A character that gives way does so on behalf of its first leader, and so has that one's rank. */
  get rank(): number {
    const { leaders, rank } = this.follower!;
    if (leaders.length === 0) return rank;
    return this.space.traffic!.followers.get(leaders[0])?.rank ?? -1;
  }

  /** Where it is, and then where it is going. */
  get route(): Vector[] {
    const { at, follower, character: { walkX, walkZ } } = this;
    if (follower) return [at, ...follower.route];
    const speed = Math.sqrt(walkX * walkX + walkZ * walkZ);
    if (speed === 0) return [at];
    const seconds = ASSUMED_ROUTE / speed;
    return [at, { x: at.x + walkX * seconds, y: at.y, z: at.z + walkZ * seconds }];
  }

  /** The cosine of the angle between its walk and the way from one place to another, or 0. */
  headingAlong(from: Vector, to: Vector): number {
    const { walkX, walkZ } = this.character;
    const scale = Math.sqrt(walkX * walkX + walkZ * walkZ) * levelDistance(from, to);
    return scale === 0 ? 0 : (walkX * (to.x - from.x) + walkZ * (to.z - from.z)) / scale;
  }

  headingTo(place: Vector): number {
    return this.headingAlong(this.at, place);
  }

  /** Whether another character that stood at a place would come within `gap` of this one. */
  isOn(place: Vector, other: Cylinder, gap: number): boolean {
    const { at, body } = this;
    return at.y < place.y + other.height && place.y < at.y + body.height &&
      levelDistance(at, place) < body.radius + other.radius + gap;
  }

  /** The characters that it walked into in the last step. */
  blockers(): Walker[] {
    return this.character.bumps.flatMap((entity) => Walker.of(this.space, entity) ?? [])
      .filter((other) => this.headingTo(other.at) > 0);
  }

  /** The characters within `range` that it can collide with. */
  neighbours(range: number): Walker[] {
    const found: Walker[] = [];
    for (const { entity, placed } of this.space.driven) {
      if (entity === this.entity || levelDistance(this.at, placed) > range) continue;
      const other = Walker.of(this.space, entity);
      if (other && canCollide(this, other)) found.push(other);
    }
    return found;
  }
}

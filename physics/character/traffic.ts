/**
 * What characters on `followPath` remember while they are in each other's way. It is state, and is
 * saved with the space. A space has none unless some character is obstructed.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import type { Vector } from "../math/isometry.ts";

/** A character that follows a path, and has lately been obstructed. Times are in seconds. */
export interface Follower {
  /** Of two, the lower goes first. */
  rank: number;
  /** A place from which it can walk straight to the next point of its path. */
  anchor: Vector;
  /** Where it is heading, for others to keep clear of. */
  route: Vector[];
  /** Those that it gives way to. Each of them after the first gives way to those before it. */
  leaders: Entity[];
  /** While it has leaders: the rest of its walk to a place out of their way. */
  retreat: Vector[];
  /** Places that it has passed since it left its path, which are a sure way back. */
  trail: Vector[];
  /** How long it has stood in that place. */
  waitTime: number;
  /** Where it last made progress, and how long ago. */
  progressMark: Vector;
  stuckTime: number;
  /** How long since it was stuck, touched a character or was given way to. */
  clearTime: number;
  /** How long until it may search again, after a search that failed. */
  retryTime: number;
  /** Whether it has found no way past a character that does not give way. */
  isStalled: boolean;
  /** How long since `followPath` was called for it. */
  idleTime: number;
}

export interface Traffic {
  readonly followers: Map<Entity, Follower>;
  /** For each character that has been asked to give way, the follower that asked. */
  readonly requests: Map<Entity, Entity>;
  nextRank: number;
  /** How many places searches have visited since the last physics step. */
  searchedPlaces: number;
}

/** A game that has not called `followPath` for this long has taken the character off its path. */
const MAX_IDLE_TIME = 0.25;

export function newTraffic(): Traffic {
  return { followers: new Map(), requests: new Map(), nextRank: 0, searchedPlaces: 0 };
}

export function isInTraffic(traffic: Traffic | undefined, entity: Entity): boolean {
  return traffic !== undefined && (traffic.followers.has(entity) || traffic.requests.has(entity));
}

/** Ages it by one step, and gives nothing once no follower is left. */
export function ageTraffic(traffic: Traffic, dt: number): Traffic | undefined {
  const { followers, requests } = traffic;
  traffic.searchedPlaces = 0;
  for (const [entity, follower] of followers) {
    if (follower.idleTime > MAX_IDLE_TIME) followers.delete(entity);
    follower.idleTime += dt;
  }
  for (const [asked, asker] of requests) {
    if (!followers.has(asker)) requests.delete(asked);
  }
  return followers.size > 0 ? traffic : undefined;
}

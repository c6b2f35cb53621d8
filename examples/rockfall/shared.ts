import {
  type Actions,
  actions,
  type Entity,
  type GameBuilder,
  GameTimer,
  inState,
  Schedules,
  type States,
  states,
  systemSet,
  tag,
  type Vec3,
  type World,
} from "@basalt/core";
import { Transform } from "@basalt/scene";
import * as events from "./events.ts";
import type { RockSize } from "./field.ts";

/** All that a player can do, on seat 0. `moveX` is to the right, and `moveZ` towards the camera. */
export const Action: Actions<"moveX" | "moveZ" | "jump" | "fire"> = actions("Action", [
  "moveX",
  "moveZ",
  "jump",
  "fire",
]);

/** Collision layers. Ground and walls are `scenery`; a `fence` stops the player alone. */
export const Layer = { scenery: 1, fence: 2, player: 4, rock: 8, shot: 16, pickup: 32 } as const;

/** A box of scenery to draw, of that size, centred on its `Transform`. */
export class Scenery {
  constructor(readonly kind: "slope" | "strip" | "wall", readonly size: Readonly<Vec3>) {}
}

export const Player = tag("Player");

/** On the player. Rocks cost no life while the timer has time remaining. */
export class Invulnerability {
  readonly timer = new GameTimer(0);
}

/** On the player. It fires faster while `rapid` has time remaining. */
export class Gun {
  readonly cooldown = new GameTimer(0);
  readonly rapid = new GameTimer(0);
}

export const Shot = tag("Shot");

/** `shape` is an index into `ROCK_SHAPES`. The `Transform`'s scale is the size's radius. */
export class Rock {
  constructor(readonly size: RockSize, readonly shape: number) {}
}

export type PickupKind = "gem" | "heart" | "rapid";

export class Pickup {
  /** It vanishes when `life` finishes. */
  constructor(readonly kind: PickupKind, readonly life: GameTimer) {}
}

export function positionOf(world: World, entity: Entity): Vec3 {
  const { x, y, z } = world.get(entity, Transform);
  return [x, y, z];
}

export const Status: States<"playing" | "won" | "lost"> = states("Status", [
  "playing",
  "won",
  "lost",
]);

export const SURVIVAL_SECONDS = 75;
const STARTING_LIVES = 3;
export const MAX_LIVES = 5;

/** The player's lives, score and time. Only the rules write it, and it stops changing when the game ends. */
export class Standing {
  lives = STARTING_LIVES;
  score = 0;
  /** The game is won when it finishes. */
  readonly survival = new GameTimer(SURVIVAL_SECONDS);
}

/** The stages of a fixed step, in order. Features join these sets instead of naming each other's systems. */
export const Sets = {
  // Before physics.
  control: systemSet("Control"),
  arrivals: systemSet("Arrivals"),
  // After physics.
  contacts: systemSet("Contacts"),
  effects: systemSet("Effects"),
  scoring: systemSet("Scoring"),
  planning: systemSet("Planning"),
  cleanup: systemSet("Cleanup"),
} as const;

/** What every feature needs: the states, the shared types and the order of a step. */
export function installShared(game: GameBuilder): void {
  game.register({ Gun, Invulnerability, Pickup, Rock, Scenery, Standing, ...events })
    .addState(Status.playing);
  game.world.insert(new Standing());

  // Only cleanup runs after the game ends, because the last rocks keep rolling.
  const runIf = inState(Status.playing);
  game
    .configureSets(Schedules.fixedUpdate, [Sets.control, Sets.arrivals], { runIf })
    .configureSets(
      Schedules.postPhysics,
      [Sets.contacts, Sets.effects, Sets.scoring, Sets.planning],
      { before: Sets.cleanup, runIf },
    );
}

/**
 * What a renderer, a HUD or an inspector does to a game. None of it may change a digest.
 *
 * @module
 */
import {
  despawnAfter,
  type GameBuilder,
  type GameRandom,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { CollisionStarted } from "@basalt/physics";
import { CullState, Static, Transform, Velocity, WorldTransform } from "@basalt/scene";
import { pick } from "./choices.ts";
import { askForChanges } from "./exercises/changes.ts";
import { findNeighbours } from "./exercises/neighbours.ts";
import { castBox, castRay, findFloor, overlapBall } from "./exercises/queries.ts";
import { Serves } from "./exercises/relations.ts";

const Glow = tag("Glow", { transient: true });

function decorate(world: World, random: GameRandom): void {
  const parent = pick(world, random, world.query(Transform))!;
  const parts = [Transform, WorldTransform, CullState, random.pick([Static, Velocity])];
  world.add(parent, Glow, { removeAfter: 0.1 });
  world.spawn([parts, despawnAfter(0.2)], { transient: true, parent });
  const master = pick(world, random, world.query(Serves)) ?? parent;
  world.spawn([Serves(master), despawnAfter(0.2)], { transient: true });
}

export function present(world: World, random: GameRandom): void {
  world.events(CollisionStarted);
  askForChanges(world);
  random.pick([castRay, castRay, castBox, overlapBall, findFloor, findNeighbours, decorate])(
    world,
    random,
  );
}

export function installPresentation(game: GameBuilder): void {
  game.addSystem(Schedules.update, (world) => {
    if (world.transientRandom.chance(0.2)) present(world, world.transientRandom);
  }, { name: "present" });
}

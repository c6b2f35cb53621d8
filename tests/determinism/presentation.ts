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
import { castBox, castRay, findFloor, overlapBall } from "./exercises/queries.ts";

const Glow = tag("Glow", { transient: true });

function decorate(world: World, random: GameRandom): void {
  const parent = pick(world, random, world.query(Transform))!;
  const parts = [Transform, WorldTransform, CullState, random.pick([Static, Velocity])];
  world.add(parent, Glow, { removeAfter: 0.1 });
  world.spawn([parts, despawnAfter(0.2)], { transient: true, parent });
}

export function present(world: World, random: GameRandom): void {
  world.events(CollisionStarted);
  random.pick([castRay, castRay, castBox, overlapBall, findFloor, decorate])(world, random);
}

export function installPresentation(game: GameBuilder): void {
  game.addSystem(Schedules.update, (world) => {
    if (world.transientRandom.chance(0.2)) present(world, world.transientRandom);
  }, { name: "present" });
}

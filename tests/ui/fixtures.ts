import {
  actions,
  type Feature,
  Game,
  type GameBuilder,
  Schedules,
  states,
  tag,
  type World,
} from "@basalt/core";
import { Camera, installTransforms, Transform } from "@basalt/scene";

export const Action = actions("Action", ["jump", "fire", "aim", "moveX", "moveY", "look", "zoom"]);
export const Status = states("Status", ["playing", "lost"]);
export const Player = tag("Player");

export class Health {
  constructor(public current: number) {}
}

export class Score {
  points = 0;
}

export class Scored {
  constructor(readonly points: number) {}
}

function addScores(world: World): void {
  for (const { points } of world.events(Scored)) world.resource(Score).points += points;
}

function installScore(game: GameBuilder): void {
  game.register({ Health, Score, Scored }).addState(Status.playing)
    .addSystem(Schedules.fixedUpdate, addScores).world.insert(new Score());
}

/** A camera 10 m up the Z axis that sees 10 m by 10 m, so that a metre is a tenth of the picture. */
export function installCamera(game: GameBuilder): void {
  game.addSystem(
    Schedules.startup,
    (world) =>
      world.spawn([Transform({ z: 10 }), Camera.orthographic({ viewHeight: 10, aspect: 1 })]),
  );
}

/** A feature of one fixed-step system. */
export function eachStep(system: (world: World) => void): Feature {
  return (game) => game.addSystem(Schedules.fixedUpdate, system);
}

export function boot(...features: Feature[]): Game {
  return Game.boot({ features: [installTransforms(), installScore, features] });
}

export function pointsOf(world: World): number {
  return world.resource(Score).points;
}

/** A builder's child that records each value that it renders. */
export function showing<T>(rendered: T[]): (value: T) => string {
  return (value) => {
    rendered.push(value);
    return String(value);
  };
}

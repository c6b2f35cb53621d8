import { type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { PickupCollected, PlayerHit, RockBroken, Scored } from "./events.ts";
import type { RockSize } from "./field.ts";
import { MAX_LIVES, Player, positionOf, Sets, Standing, Status } from "./shared.ts";

/** The smaller the rock, the harder the shot. */
const ROCK_POINTS: Readonly<Record<RockSize, number>> = { large: 10, medium: 20, small: 30 };
const GEM_POINTS = 100;
/** For each life that a winner has left. */
const LIFE_POINTS = 250;

/** Lives, the score, and who has won. */
export function installRules(game: GameBuilder): void {
  game
    .addSystem(Schedules.postPhysics, countLives, { inSet: Sets.scoring })
    .addSystem(Schedules.postPhysics, keepScore, { inSet: Sets.scoring, after: countLives })
    .addSystem(Schedules.postPhysics, judge, { inSet: Sets.scoring, after: keepScore });
}

function countLives(world: World): void {
  const standing = world.resource(Standing);
  const hearts = world.events(PickupCollected).filter(({ kind }) => kind === "heart").length;
  standing.lives = Math.min(MAX_LIVES, standing.lives + hearts - world.events(PlayerHit).length);
}

function keepScore(world: World): void {
  for (const { cause, size, position } of world.events(RockBroken)) {
    if (cause === "shot") award(world, position, ROCK_POINTS[size]);
  }
  for (const { kind, position } of world.events(PickupCollected)) {
    if (kind === "gem") award(world, position, GEM_POINTS);
  }
}

function award(world: World, position: Vec3, points: number): void {
  world.resource(Standing).score += points;
  world.emit(new Scored(position, points));
}

/** The game is lost with the last life, and won by outlasting the clock. */
function judge(world: World): void {
  const { lives, survival } = world.resource(Standing);
  survival.tick(world.dt);
  if (lives === 0) {
    world.setState(Status.lost);
  } else if (survival.finished) {
    award(world, positionOf(world, world.single(Player)), lives * LIFE_POINTS);
    world.setState(Status.won);
  }
}

import { type Entity, type GameBuilder, onExit, Schedules, type World } from "@basalt/core";
import { Character, CollisionStarted } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { PlayerHit, PlayerJumped, RockStruck } from "./events.ts";
import { clamp, PLAYER_HEIGHT, PLAYER_RADIUS, PLAYER_SPEED, STRIP_DEPTH } from "./field.ts";
import {
  Action,
  Gun,
  Invulnerability,
  Layer,
  Player,
  positionOf,
  Rock,
  Sets,
  Status,
} from "./shared.ts";

/** A quick jump of about 1.8 m, which clears a small or a medium rock. */
const JUMP_SPEED = 9.5;
const GRAVITY_SCALE = 2.5;
const INVULNERABLE_SECONDS = 2;

/** The player runs, jumps and is hit by rocks. */
export function installPlayer(game: GameBuilder): void {
  game
    .addSystem(Schedules.startup, spawnPlayer)
    .addSystem(Schedules.fixedUpdate, steer, { inSet: Sets.control })
    .addSystem(Schedules.postPhysics, takeHits, { inSet: Sets.contacts })
    .addSystem(onExit(Status.playing), halt);
}

function spawnPlayer(world: World): void {
  world.spawn([
    Player,
    Transform({ z: STRIP_DEPTH * 2 / 3 }),
    new Character({
      radius: PLAYER_RADIUS,
      height: PLAYER_HEIGHT,
      gravityScale: GRAVITY_SCALE,
      layers: Layer.player,
      collidesWith: Layer.scenery | Layer.fence | Layer.rock | Layer.pickup,
    }),
    new Invulnerability(),
    new Gun(),
  ]);
}

function steer(world: World): void {
  const player = world.single(Player);
  const character = world.get(player, Character);
  const axes = world.axes(Action);
  const x = clamp(axes.value("moveX"), 1), z = clamp(axes.value("moveZ"), 1);
  // Two keys are no faster than one, and a stick at half tilt gives half the speed.
  const speed = PLAYER_SPEED / Math.max(1, Math.sqrt(x * x + z * z));
  character.walk(x * speed, z * speed);

  if (character.isGrounded && world.buffer(Action).consume("jump")) {
    character.jump(JUMP_SPEED);
    world.emit(new PlayerJumped(positionOf(world, player)));
  }
}

function halt(world: World): void {
  world.get(world.single(Player), Character).walk(0, 0);
}

/** Any rock that touches the player breaks, so none is left to hit again after the invulnerability. */
function takeHits(world: World): void {
  const player = world.single(Player);
  const { timer } = world.get(player, Invulnerability);
  timer.tick(world.dt);

  const rocks = touching(world, player).filter((it) => world.isAlive(it) && world.has(it, Rock));
  for (const rock of rocks) world.emit(new RockStruck(rock, "player"));
  if (rocks.length === 0 || timer.remaining > 0) return;
  timer.reset(INVULNERABLE_SECONDS);
  world.emit(new PlayerHit(positionOf(world, player)));
}

/** Walking into or landing on something emits no collision event, so this checks all three. */
function touching(world: World, player: Entity): Entity[] {
  const { bumps, ground } = world.get(player, Character);
  const others = world.events(CollisionStarted).map((collision) => collision.otherThan(player));
  return [...others, ...bumps, ground].filter((entity) => entity !== undefined);
}

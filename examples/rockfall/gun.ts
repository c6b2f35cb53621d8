import {
  type Bundle,
  despawnOnExit,
  type GameBuilder,
  Schedules,
  type Vec3,
  type World,
} from "@basalt/core";
import { Collider, CollisionStarted, Physics, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { PickupCollected, RockStruck, ShotFired } from "./events.ts";
import { clamp, groundHeight, SHOT_RADIUS, SLOPE_RUN } from "./field.ts";
import { Action, Gun, Layer, Player, positionOf, Sets, Shot, Status } from "./shared.ts";

const COOLDOWN_SECONDS = 0.4;
const RAPID_COOLDOWN_SECONDS = 0.15;
const RAPID_SECONDS = 7;

/** Shots fly along -Z. */
const SHOT_SPEED = 36;
/** A shot's height above the player's feet at first, and then above the ground. */
const SHOT_HEIGHT = 0.65;
/** The fastest that a shot climbs or dives to reach that height. */
const SHOT_CLIMB = 20;
/** Shots end this far below the top, so that nobody can guard the place where rocks start. */
const NO_SHOT_ZONE = 4;

/** Shots skim the ground up the slope, and strike the first rock in their way. */
export function installGun(game: GameBuilder): void {
  game
    .addSystem(Schedules.fixedUpdate, fire, { inSet: Sets.control })
    .addSystem(Schedules.fixedUpdate, guideShots, { inSet: Sets.control, after: fire })
    .addSystem(Schedules.postPhysics, landShots, { inSet: Sets.contacts })
    .addSystem(Schedules.postPhysics, powerUp, { inSet: Sets.effects });
}

function fire(world: World): void {
  const player = world.single(Player);
  const { cooldown, rapid } = world.get(player, Gun);
  cooldown.tick(world.dt);
  rapid.tick(world.dt);
  if (cooldown.remaining > 0) return;
  // The buffer keeps a tap that came just before the cooldown's end.
  if (!world.buffer(Action).consume("fire") && !world.buttons(Action).pressed("fire")) return;

  cooldown.reset(rapid.remaining > 0 ? RAPID_COOLDOWN_SECONDS : COOLDOWN_SECONDS);
  const [x, y, z] = positionOf(world, player);
  const muzzle: Vec3 = [x, y + SHOT_HEIGHT, z];
  world.spawn(shotBundle(muzzle));
  world.emit(new ShotFired(muzzle));
}

function shotBundle([x, y, z]: Vec3): Bundle {
  return [
    Shot,
    Transform({ x, y, z }),
    RigidBody.dynamic({ mass: 0.1, gravityScale: 0, ccd: true, lockRotation: true }),
    Collider.ball(SHOT_RADIUS, { layers: Layer.shot, collidesWith: Layer.rock }),
    despawnOnExit(Status.playing),
  ];
}

/** Shots follow the ground, so the player aims only from side to side. */
function guideShots(world: World): void {
  const physics = world.resource(Physics);
  world.query(Transform).having(Shot).each((shot, { y, z }) => {
    if (z < NO_SHOT_ZONE - SLOPE_RUN) return world.despawn(shot);
    const wanted = groundHeight(z - SHOT_SPEED * world.dt) + SHOT_HEIGHT;
    physics.setVelocity(shot, [0, clamp((wanted - y) / world.dt, SHOT_CLIMB), -SHOT_SPEED]);
  });
}

/** A shot's layers let it meet nothing but rocks, and the first hit uses it up. */
function landShots(world: World): void {
  for (const { a, b } of world.events(CollisionStarted)) {
    for (const [shot, rock] of [[a, b], [b, a]]) {
      if (!world.isAlive(shot) || !world.has(shot, Shot)) continue;
      world.despawn(shot);
      world.emit(new RockStruck(rock, "shot"));
    }
  }
}

function powerUp(world: World): void {
  for (const { kind } of world.events(PickupCollected)) {
    if (kind === "rapid") world.single(Gun).rapid.reset(RAPID_SECONDS);
  }
}

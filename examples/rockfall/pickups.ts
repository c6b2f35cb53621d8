import {
  type Bundle,
  despawnOnExit,
  type GameBuilder,
  GameTimer,
  Schedules,
  type Vec3,
  type World,
} from "@basalt/core";
import { Collider, SensorEntered } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { PickupAppeared, PickupCollected } from "./events.ts";
import { HALF_WIDTH, PICKUP_RADIUS, STRIP_DEPTH } from "./field.ts";
import { Layer, Pickup, type PickupKind, Player, positionOf, Sets, Status } from "./shared.ts";

const INTERVAL_SECONDS = 3.5;
const LIFE_SECONDS = 7;
const KIND_WEIGHTS: Readonly<Record<PickupKind, number>> = { gem: 7, rapid: 2, heart: 1 };
const HEIGHT = 0.7;
/** The least distance from the strip's edges. */
const MARGIN = 1;
/** The least sideways distance from the player, who must therefore move to collect it. */
const LEAST_DISTANCE = 2;

export class NextPickup {
  readonly timer = new GameTimer(INTERVAL_SECONDS, { repeating: true });
}

/** Pickups appear on the strip for a while. What each one gives is up to the other features. */
export function installPickups(game: GameBuilder): void {
  game.register({ NextPickup });
  game.world.insert(new NextPickup());

  game
    .addSystem(Schedules.fixedUpdate, placePickups, { inSet: Sets.arrivals })
    .addSystem(Schedules.postPhysics, collectPickups, { inSet: Sets.contacts })
    .addSystem(Schedules.postPhysics, expirePickups, { inSet: Sets.cleanup });
}

const KINDS = Object.keys(KIND_WEIGHTS) as PickupKind[];

function placePickups(world: World): void {
  if (!world.resource(NextPickup).timer.tick(world.dt)) return;
  const { random } = world;
  const player = world.get(world.single(Player), Transform);
  const anyX = (): number => random.range(MARGIN - HALF_WIDTH, HALF_WIDTH - MARGIN);
  let x = anyX();
  while (Math.abs(x - player.x) < LEAST_DISTANCE) x = anyX();
  const position: Vec3 = [x, HEIGHT, random.range(MARGIN, STRIP_DEPTH - MARGIN)];
  const kind = random.weighted(KINDS, (kind) => KIND_WEIGHTS[kind]);
  world.spawn(pickupBundle(kind, position));
  world.emit(new PickupAppeared(position, kind));
}

export function pickupBundle(kind: PickupKind, [x, y, z]: Vec3): Bundle {
  return [
    new Pickup(kind, new GameTimer(LIFE_SECONDS)),
    Transform({ x, y, z }),
    Collider.ball(PICKUP_RADIUS, {
      sensor: true,
      layers: Layer.pickup,
      collidesWith: Layer.player,
    }),
    despawnOnExit(Status.playing),
  ];
}

/** A pickup's layers let it sense nothing but the player. */
function collectPickups(world: World): void {
  for (const { sensor } of world.events(SensorEntered)) {
    const pickup = world.tryGet(sensor, Pickup);
    if (!pickup) continue;
    world.emit(new PickupCollected(positionOf(world, sensor), pickup.kind));
    world.despawn(sensor);
  }
}

function expirePickups(world: World): void {
  world.query(Pickup).each((pickup, { life }) => {
    if (life.tick(world.dt)) world.despawn(pickup);
  });
}

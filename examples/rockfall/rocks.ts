import {
  type Bundle,
  columns,
  type Entity,
  type GameBuilder,
  type GameRandom,
  GameTimer,
  Schedules,
  StrictMath,
  type Vec3,
  type World,
} from "@basalt/core";
import { Collider, Physics, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { RockBroken, RockReleased, RockStruck } from "./events.ts";
import {
  clamp,
  groundHeight,
  HALF_WIDTH,
  ROCK_RADIUS,
  ROCK_SHAPES,
  type RockSize,
  SLOPE_RISE,
  SLOPE_RUN,
} from "./field.ts";
import { Layer, Player, positionOf, Rock, Sets, Standing } from "./shared.ts";

const FIRST_ROCK_SECONDS = 1;
/** The wait between rocks, and their speed down the slope, at the start and at the end of a game. */
const INTERVAL = { first: 1.2, last: 0.3 } as const;
const SPEED = { first: 4, last: 10 } as const;

const SIZE_WEIGHTS: Readonly<Record<RockSize, number>> = { small: 3, medium: 4, large: 3 };
/** The share of rocks that head for the player, so that no spot is safe, and about how long they take. */
const AIMED_SHARE = 0.4;
const AIM_SECONDS = { first: 3.4, last: 2.3 } as const;
/** The most sideways speed of the others, and the most spin beyond that of rolling. */
const DRIFT = 1.5;
const WOBBLE = 2;

/** The size of the two halves of a rock that is shot. */
const SPLITS_INTO: Readonly<Partial<Record<RockSize, RockSize>>> = {
  large: "medium",
  medium: "small",
};
/** The halves fly apart and up at these speeds, and keep this share of the speed that they had. */
const SPLIT = { apart: 2, up: 1.5, kept: 0.6 } as const;

/** A rock crumbles after so long below this speed. */
const STALL = { speed: 1, seconds: 1 } as const;
const DESPAWN_Y = -8;

/** How long a rock has been nearly still. */
const Stall = columns("Stall", { seconds: "f64" });

export class NextRock {
  readonly timer = new GameTimer(FIRST_ROCK_SECONDS);
}

/** Rocks are released at the top, and tumble until they break or fall off the edge. */
export function installRocks(game: GameBuilder): void {
  game.register({ NextRock });
  game.world.insert(new NextRock());

  game
    .addSystem(Schedules.fixedUpdate, releaseRocks, { inSet: Sets.arrivals })
    .addSystem(Schedules.postPhysics, breakRocks, { inSet: Sets.effects })
    .addSystem(Schedules.postPhysics, clearRocks, { inSet: Sets.cleanup });
}

const SIZES = Object.keys(SIZE_WEIGHTS) as RockSize[];
/** In radii: how far a new rock's centre is from the walls, the top edge and the ground. */
const CLEARANCE = 1.3;

function releaseRocks(world: World): void {
  const { timer } = world.resource(NextRock);
  const { random } = world;
  if (!timer.tick(world.dt)) return;
  const progress = world.resource(Standing).survival.fraction;
  timer.reset(ramp(INTERVAL, progress));

  const size = random.weighted(SIZES, (size) => SIZE_WEIGHTS[size]);
  const gap = CLEARANCE * ROCK_RADIUS[size];
  const x = random.range(gap - HALF_WIDTH, HALF_WIDTH - gap), z = gap - SLOPE_RUN;
  const sideways = random.chance(AIMED_SHARE)
    ? (world.get(world.single(Player), Transform).x - x) / ramp(AIM_SECONDS, progress)
    : random.range(-DRIFT, DRIFT);
  const speed = ramp(SPEED, progress);
  const position: Vec3 = [x, groundHeight(z) + gap, z];
  const velocity: Vec3 = [sideways, -speed * SLOPE_RISE / SLOPE_RUN, speed];
  world.spawn(rockBundle(random, size, position, velocity));
  world.emit(new RockReleased(position, size));
}

function ramp({ first, last }: { first: number; last: number }, progress: number): number {
  return first + (last - first) * progress;
}

/** A rock of any shape and heading, which already rolls the way that it moves. */
export function rockBundle(
  random: GameRandom,
  size: RockSize,
  [x, y, z]: Vec3,
  velocity: Vec3,
): Bundle {
  const radius = ROCK_RADIUS[size];
  const shape = random.int(0, ROCK_SHAPES.length);
  const wobble = random.range(-WOBBLE, WOBBLE);
  return [
    new Rock(size, shape),
    Stall,
    Transform.from({ x, y, z, scale: radius, yaw: random.range(-Math.PI, Math.PI) }),
    RigidBody.dynamic({
      velocity,
      angularVelocity: [velocity[2] / radius, wobble, -velocity[0] / radius],
    }),
    Collider.hull(ROCK_SHAPES[shape], {
      density: 2500,
      friction: 0.2,
      restitution: 0.2,
      layers: Layer.rock,
      collidesWith: Layer.scenery | Layer.player | Layer.rock | Layer.shot,
    }),
  ];
}

function breakRocks(world: World): void {
  for (const { rock, by } of world.events(RockStruck)) {
    if (!world.isAlive(rock)) continue;
    const { size } = world.get(rock, Rock);
    const halves = by === "shot" ? SPLITS_INTO[size] : undefined;
    if (halves) split(world, rock, halves);
    world.emit(new RockBroken(positionOf(world, rock), size, by, halves !== undefined));
    world.despawn(rock);
  }
}

/** The halves move to either side, which opens a gap for whoever shot it. */
function split(world: World, rock: Entity, size: RockSize): void {
  const [x, y, z] = positionOf(world, rock);
  const [vx, vy, vz] = world.resource(Physics).velocityOf(rock);
  const { apart, up, kept } = SPLIT;
  // Corners reach beyond the radius, and must start clear of the other half and the walls.
  const reach = 1.15 * ROCK_RADIUS[size];
  const middle = clamp(x, HALF_WIDTH - 2 * reach);
  for (const side of [-1, 1]) {
    world.spawn(rockBundle(
      world.random,
      size,
      [middle + side * reach, y, z],
      [vx * kept + side * apart, vy * kept + up, vz * kept],
    ));
  }
}

/** Removes rocks that fell off the edge, and those that stopped and would wall the player in. */
function clearRocks(world: World): void {
  const physics = world.resource(Physics);
  world.query(Rock, Transform, Stall).each((rock, { size }, { x, y, z }, stall) => {
    if (y < DESPAWN_Y) return world.despawn(rock);
    const slow = StrictMath.hypot(...physics.velocityOf(rock)) < STALL.speed;
    stall.seconds = slow ? stall.seconds + world.dt : 0;
    if (stall.seconds < STALL.seconds) return;
    world.emit(new RockBroken([x, y, z], size, "stalled", false));
    world.despawn(rock);
  });
}

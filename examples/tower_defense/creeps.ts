import {
  type Bundle,
  columns,
  type GameBuilder,
  Name,
  type Plan,
  prefab,
  repeat,
  Routine,
  type RoutineStatus,
  Schedules,
  sequence,
  type World,
} from "@basalt/core";
import { Transform } from "@basalt/scene";
import {
  CreepChilled,
  CreepEscaped,
  CreepHit,
  CreepKilled,
  WavesEnded,
  WaveStarted,
} from "./events.ts";
import {
  approach,
  type CreepKind,
  CurrentLevel,
  findKind,
  type Level,
  levelOf,
  type Point,
  type Wave,
} from "./level.ts";
import { Sets, Target } from "./shared.ts";

/** The share of a hit that no armor stops, so that no creep is immune. */
const PIERCING_SHARE = 0.2;

/** `waypoint` is the index of the path's point that it is heading for. */
const Walker = columns("Walker", { speed: "f64", waypoint: "u16" });
export const Health = columns("Health", { health: "f64", maxHealth: "f64" });
export const Slowed = columns("Slowed", { speedFactor: "f64" });

export const Creep = prefab("Creep", Transform, Target, Walker, Health);

/** Which of the level's kinds a creep is. */
export class Breed {
  constructor(readonly kind: CreepKind) {}
}

function creepBundle(kind: CreepKind, toughness: number, { x, z }: Point): Bundle {
  const health = kind.health * toughness;
  return [
    Creep({ x, z, speed: kind.speed, health, maxHealth: health }),
    new Breed(kind),
    new Name(kind.name),
  ];
}

/** Creeps come in waves, walk the path, and die or escape. */
export function installCreeps(game: GameBuilder): void {
  game.register({ Breed, Waves });
  game.world.insert(new Waves(planWaves(levelOf(game.world))));

  game
    .addSystem(Schedules.fixedUpdate, sendWaves, {
      inSet: Sets.arrivals,
      reads: [CurrentLevel],
      writes: [Waves, Creep, Breed, WaveStarted, WavesEnded],
    })
    .addSystem(Schedules.fixedUpdate, march, {
      inSet: Sets.marching,
      reads: [CurrentLevel, Breed, Slowed],
      writes: [Transform, Target, Walker, CreepEscaped],
    })
    .addSystem(Schedules.fixedUpdate, takeHits, {
      inSet: Sets.damage,
      reads: [CreepHit, Breed],
      writes: [Health, CreepKilled],
    })
    .addSystem(Schedules.fixedUpdate, takeChills, {
      inSet: Sets.damage,
      reads: [CreepChilled],
      writes: [Slowed],
    });
}

type WaveStep =
  | { readonly do: "wait"; readonly seconds: number }
  | { readonly do: "announce"; readonly number: number }
  | { readonly do: "spawn"; readonly kind: CreepKind; readonly toughness: number }
  | { readonly do: "waitUntilClear" }
  | { readonly do: "end" };

/** The level's waves, and how far through them the game is. */
class Waves {
  constructor(readonly routine: Routine<WaveStep>) {}
}

function planWaves(level: Level): Routine<WaveStep> {
  const waves = level.waves.map((wave, index) => planWave(level, wave, index + 1));
  return new Routine(sequence<WaveStep>(...waves, { do: "end" }));
}

function planWave(level: Level, wave: Wave, number: number): Plan<WaveStep> {
  const groups = wave.groups.map(({ creep, count, interval }) =>
    repeat<WaveStep>(
      count,
      { do: "spawn", kind: findKind(level.creeps, creep)!, toughness: wave.toughness },
      // Waiting after the last one too lets its spawn apply before anyone counts the creeps.
      { do: "wait", seconds: interval },
    )
  );
  return sequence<WaveStep>(
    { do: "wait", seconds: wave.delay },
    { do: "announce", number },
    ...groups,
    { do: "waitUntilClear" },
  );
}

function sendWaves(world: World): void {
  const { routine } = world.resource(Waves);
  routine.tick(world.dt, (step, { elapsed }) => perform(world, step, elapsed));
}

function perform(world: World, step: WaveStep, elapsed: number): RoutineStatus {
  switch (step.do) {
    case "wait":
      return elapsed >= step.seconds ? "success" : "running";
    case "waitUntilClear":
      return world.query(Creep).count() === 0 ? "success" : "running";
    case "announce":
      world.emit(new WaveStarted(step.number));
      return "success";
    case "spawn":
      world.spawn(creepBundle(step.kind, step.toughness, levelOf(world).path[0]));
      return "success";
    case "end":
      world.emit(new WavesEnded());
      return "success";
  }
}

/** Walks creeps along the path, and off its end. */
function march(world: World): void {
  const { path } = levelOf(world);
  world.query(Creep, Breed).each((entity, creep, { kind }) => {
    let stride = creep.speed * (world.tryGet(entity, Slowed)?.speedFactor ?? 1) * world.dt;
    creep.travelled += stride;

    // The rest of a stride continues around the corner, so corners cost no time.
    while (true) {
      const left = approach(creep, path[creep.waypoint], stride);
      if (left === undefined) return;
      if (++creep.waypoint === path.length) break;
      creep.lookAt(path[creep.waypoint].x, creep.y, path[creep.waypoint].z);
      stride = left;
    }
    world.emit(new CreepEscaped(kind.lives));
    world.despawn(entity);
  });
}

function takeHits(world: World): void {
  for (const { creep, damage } of world.events(CreepHit)) {
    if (!world.isAlive(creep)) continue; // an earlier hit killed it, and a bounty is paid once
    const { kind } = world.get(creep, Breed);
    const body = world.get(creep, Health);
    body.health -= Math.max(damage - kind.armor, damage * PIERCING_SHARE);
    if (body.health <= 0) {
      world.emit(new CreepKilled(kind.bounty));
      world.despawn(creep);
    }
  }
}

/** Slows do not stack: the strongest holds, and an equal one restarts its timer. */
function takeChills(world: World): void {
  // The last `add` of a step wins, so sort the strongest last.
  const chills = world.events(CreepChilled).toSorted((a, b) => b.speedFactor - a.speedFactor);
  for (const { creep, speedFactor, seconds } of chills) {
    if (speedFactor > (world.tryGet(creep, Slowed)?.speedFactor ?? 1)) continue;
    world.add(creep, Slowed({ speedFactor }), { removeAfter: seconds });
  }
}

/**
 * Short visual effects that despawn themselves. A game starts them from its `update` systems.
 *
 * @module
 */
import {
  type Bundle,
  columns,
  type GameBuilder,
  Schedules,
  type Vec3,
  type World,
} from "@basalt/core";
import { Renderable, Transform } from "@basalt/scene";

/** Flies, falls and spins, while its scale changes from `from` to `to`. */
export const Effect = columns("Effect", {
  age: "f32",
  seconds: "f32",
  from: "f32",
  to: "f32",
  vx: "f32",
  vy: "f32",
  vz: "f32",
  gravity: "f32",
  spin: "f32",
}, { transient: true });

/** No more debris is spawned beyond this many effects, which keeps a crowded moment fast. */
const MAX_EFFECTS = 300;

export interface Debris {
  readonly color: number;
  readonly count: number;
  readonly size: number;
  readonly speed: number;
  /** Chips fall, sparks shine, and smoke rises. */
  readonly kind?: keyof typeof KINDS;
}

const KINDS = {
  chips: { mesh: "shard", material: "matte", seconds: 0.8, weight: 3 },
  sparks: { mesh: "shard", material: "glow", seconds: 0.45, weight: 1.5 },
  smoke: { mesh: "puff", material: "haze", seconds: 0.7, weight: -0.5 },
} as const;

export function installEffects(game: GameBuilder): void {
  game.addSystem(Schedules.update, playEffects).onRestore(clearEffects);
}

export function clearEffects(world: World): void {
  for (const effect of world.query(Effect).entities()) world.despawn(effect);
}

export function scatter(world: World, [x, y, z]: Readonly<Vec3>, debris: Debris): void {
  const { color, count, size, speed, kind = "chips" } = debris;
  const random = world.transientRandom;
  const { mesh, material, seconds, weight } = KINDS[kind];
  const room = MAX_EFFECTS - world.query(Effect).count();
  for (let left = Math.min(count, room); left > 0; left--) {
    const yaw = random.range(-Math.PI, Math.PI);
    const outwards = speed * random.range(0.3, 1);
    const from = size * random.range(0.6, 1.3);
    world.spawn([
      Transform.from({ x, y, z, yaw, scale: from }),
      Renderable.from({ mesh, material, color }),
      Effect({
        seconds: seconds * random.range(0.7, 1.2),
        from,
        vx: outwards * Math.sin(yaw),
        vy: speed * random.range(0.4, 1.3),
        vz: outwards * Math.cos(yaw),
        gravity: weight * speed,
        spin: random.range(-9, 9),
      }),
    ], { transient: true });
  }
}

export function sparks(world: World, at: Readonly<Vec3>, debris: Omit<Debris, "kind">): void {
  scatter(world, at, { ...debris, kind: "sparks" });
}

export function smoke(world: World, at: Readonly<Vec3>, debris: Omit<Debris, "kind">): void {
  scatter(world, at, { ...debris, kind: "smoke" });
}

/** A horizontal ring that spreads to `radius`. */
export function ripple(world: World, at: Readonly<Vec3>, radius: number, color: number): void {
  const [x, y, z] = at;
  const from = 0.4 * radius;
  world.spawn([
    Transform.from({ x, y, z, scale: from }),
    Renderable.from({ mesh: "ring", material: "haze", color }),
    Effect({ seconds: 0.3, from, to: radius }),
  ], { transient: true });
}

/** Shows a mesh in white for a moment, slightly larger than the one that it covers. */
export function flashBundle(mesh: string, size: number): Bundle {
  const scale = 1.12 * size;
  return [
    Transform.from({ scale }),
    Renderable.from({ mesh, material: "haze" }),
    Effect({ seconds: 0.09, from: scale, to: scale }),
  ];
}

function playEffects(world: World): void {
  const { dt } = world;
  world.query(Effect, Transform).each((entity, effect, at) => {
    effect.age += dt;
    if (effect.age >= effect.seconds) return world.despawn(entity);
    effect.vy -= effect.gravity * dt;
    at.x += effect.vx * dt;
    at.y += effect.vy * dt;
    at.z += effect.vz * dt;
    if (effect.spin !== 0) at.setEuler({ yaw: effect.spin, roll: effect.spin * effect.age });
    // Shrinking eases in, and growing eases out.
    const done = effect.age / effect.seconds;
    const eased = effect.to < effect.from ? done * done : done * (2 - done);
    at.scaleX = at.scaleY = at.scaleZ = effect.from + (effect.to - effect.from) * eased;
  });
}

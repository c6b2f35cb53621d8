import type { Entity, Vec3, World } from "@basalt/core";
import { checkOptions, checkVector, checkWhole, isRerunning, refuse } from "@basalt/core/support";
import { Transform } from "@basalt/scene";
import { labelOf } from "../../stage/label.ts";
import { Vector3 } from "../../three.ts";
import { type EffectSettings, type ParticleEffect, settingsOf } from "./effect.ts";
import { ParticleSystem } from "./particle_system.ts";
import { Emission } from "./spawner.ts";
import { applyVariation, checkVariation, type ParticleVariation } from "./variation.ts";

/** Options for {@linkcode burst}. */
export interface BurstOptions extends ParticleVariation {
  /** A point in the world, or an entity. An entity's rotation turns the effect. */
  readonly at: Readonly<Vec3> | Entity;
  /** Added to `at`, along the world's axes. */
  readonly offset?: Readonly<Vec3>;
  /** How many particles start. By default 1. */
  readonly count?: number;
  /** Turns the whole effect so that its `direction`, or else its up, points this way in the world. */
  readonly direction?: Readonly<Vec3>;
}

const ACTION = "start a burst";
const OPTIONS = ["at", "offset", "count", "direction", "color", "size", "speed"];

// Scratch space, which holds nothing from one call to the next.
const emission = new Emission();
const vector = new Vector3();

/**
 * Starts some particles at once. It changes no state, so rules may call it. It shows nothing in a game
 * without `installParticles`, in a step that is run again, or at an entity that is gone.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { burst, installParticles, particleEffect, Particles } from "@basalt/render/effects";
 * import { assertEquals } from "@std/assert";
 *
 * const Chips = particleEffect({ mesh: "box", speed: [2, 4], gravity: 1, spin: [-9, 9] });
 * using game = Game.boot({ features: [installRender(), installParticles()] });
 * burst(game.world, Chips, { at: [0, 1, 0], count: 12, color: 0x8a6a48 });
 * assertEquals(game.world.resource(Particles).count, 12);
 * ```
 */
export function burst(world: World, effect: ParticleEffect, options: BurstOptions): void {
  if (typeof world?.tryResource !== "function") refuse(ACTION, "the world", "a World", world);
  const settings = settingsOf(ACTION, effect);
  checkBurst(options);
  const system = world.tryResource(ParticleSystem);
  if (!system || isRerunning(world)) return;
  const { at, count = 1 } = options;
  if (typeof at !== "number" || world.has(at, Transform)) return start(system, settings, options);
  if (!world.isAlive(at)) return;
  if (system.waitingBursts.length >= system.maxParticles) {
    system.dropped += count;
    return;
  }
  const kept = structuredClone(options);
  system.waitingBursts.push(() => {
    if (world.has(at, Transform)) start(system, settings, kept);
    else if (world.isAlive(at)) {
      system.failure ??= new Error(`Cannot ${ACTION}: ${labelOf(world, at)} has no Transform`);
    }
  });
}

function checkBurst(options: BurstOptions): void {
  checkOptions(ACTION, options, OPTIONS);
  const { at, offset, count = 1, direction } = options;
  if (Array.isArray(at) || ArrayBuffer.isView(at)) checkVector(ACTION, "at", at as Vec3);
  else if (typeof at === "object" && at !== null) {
    throw new RangeError(
      `Cannot ${ACTION}: at must be [x, y, z] or an entity, but is another kind of object. ` +
        "For a Transform, pass its entity, or its x, y and z in an array",
    );
  } else if (!Number.isSafeInteger(at)) refuse(ACTION, "at", "[x, y, z] or an entity", at);
  if (offset !== undefined) checkVector(ACTION, "offset", offset);
  if (direction !== undefined) checkVector(ACTION, "direction", direction);
  checkWhole(ACTION, "count", count);
  checkVariation(ACTION, options);
}

function start(system: ParticleSystem, effect: EffectSettings, options: BurstOptions): void {
  const { at, offset, count = 1, direction } = options;
  const { position, rotation } = emission;
  if (typeof at === "number") {
    const { x, y, z, qx, qy, qz, qw } = system.poseOf(at);
    rotation.set(qx, qy, qz, qw);
    if (effect.follow) position.set(0, 0, 0);
    else position.set(x, y, z);
    emission.anchor = effect.follow ? system.anchorFor(at, effect) : undefined;
  } else {
    rotation.identity();
    position.fromArray(at);
    emission.anchor = WORLD_ORIGIN;
  }
  if (offset) position.add(vector.fromArray(offset));
  // A direction of no length, such as the velocity of something at rest, turns nothing.
  if (direction && vector.fromArray(direction).lengthSq() > 0) {
    rotation.setFromUnitVectors(effect.direction, vector.normalize());
  }
  applyVariation(options, emission);
  system.emit(effect, emission, count);
}

/** What the particles of a burst at a point follow. */
const WORLD_ORIGIN = { x: 0, y: 0, z: 0 };

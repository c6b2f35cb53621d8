import { type Entity, rowOf, type World } from "@basalt/core";
import { checkNonNegative, checkOptions, messageOf, refuse } from "@basalt/core/support";
import { drawnPoseOf, type Pose, Transform } from "@basalt/scene";
import { hiddenByOwner } from "../../dress/attached.ts";
import { labelOf } from "../../stage/label.ts";
import type { Vector3 } from "../../three.ts";
import { type ParticleEffect, settingsOf } from "./effect.ts";
import type { ParticleSystem } from "./particle_system.ts";
import { Emission } from "./spawner.ts";
import { applyVariation, checkVariation, type ParticleVariation } from "./variation.ts";

/** Options for a {@linkcode ParticleEmitter}. */
export interface ParticleEmitterOptions extends ParticleVariation {
  /** Particles for each game second. By default 10, or 0 if there is a `perMeter`. */
  readonly rate?: number;
  /** More particles for each metre that the entity moves, for a trail. By default 0. */
  readonly perMeter?: number;
  /** Whether it starts as if it had long been running, after a spawn or a load. By default false. */
  readonly prewarm?: boolean;
}

/**
 * The transient component that starts particles continuously, where its entity is drawn. The entity's
 * rotation turns the effect. Every field may be changed at any time.
 *
 * ```ts
 * import { Game, tag } from "@basalt/core";
 * import { dress, installRender } from "@basalt/render";
 * import { installParticles, particleEffect, ParticleEmitter, Particles } from "@basalt/render/effects";
 * import { Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * const Torch = tag("Torch");
 * const Flame = particleEffect({ direction: [0, 1, 0], color: 0xff8822, blending: "additive" });
 * const flames = dress(Torch, (_world, _entity, _torch, attach) => {
 *   attach([Transform({ y: 0.5 }), new ParticleEmitter(Flame, { rate: 30 })]);
 * });
 * using game = Game.boot({ features: [installRender(), installParticles(), flames] });
 * game.world.spawn([Torch, Transform]);
 * game.step(30);
 * assertEquals(game.world.resource(Particles).count, 15);
 * ```
 */
export class ParticleEmitter {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** The kind of particle. */
  effect: ParticleEffect;
  /** Particles for each game second. */
  rate: number;
  /** More particles for each metre that the entity moves. */
  perMeter: number;
  /** Whether it starts as if it had long been running. It matters only in its first frame. */
  prewarm: boolean;
  /** The 0xRRGGBB that multiplies the colour of new particles. */
  color: number;
  /** What multiplies their size. */
  size: number;
  /** What multiplies their speed. */
  speed: number;

  /** Makes an emitter, for an entity that has a `Transform`. */
  constructor(effect: ParticleEffect, options: ParticleEmitterOptions = {}) {
    const action = "make a particle emitter";
    checkOptions(action, options, ["rate", "perMeter", "prewarm", "color", "size", "speed"]);
    const { perMeter = 0, rate = options.perMeter === undefined ? 10 : 0 } = options;
    const { prewarm = false, color = 0xffffff, size = 1, speed = 1 } = options;
    this.effect = effect;
    this.rate = rate;
    this.perMeter = perMeter;
    this.prewarm = prewarm;
    this.color = color;
    this.size = size;
    this.speed = speed;
    checkEmitter(action, this);
  }
}

function checkEmitter(action: string, emitter: ParticleEmitter): void {
  settingsOf(action, emitter.effect);
  checkNonNegative(action, "rate", emitter.rate);
  checkNonNegative(action, "perMeter", emitter.perMeter);
  if (typeof emitter.prewarm !== "boolean") {
    refuse(action, "prewarm", "true or false", emitter.prewarm);
  }
  checkVariation(action, emitter);
}

/** In m/s. An entity that moves faster has jumped, and leaves no particles on the way. */
const JUMP_SPEED = 300;
/** Keeps rounding errors from delaying a particle that is due exactly at the end of a frame. */
const TOLERANCE = 1e-9;
const ACTION = "emit particles";

/** What is remembered of an emitter's entity from the last frame. */
interface EmitterState {
  readonly position: Vector3;
  /** The fraction of a particle that was due and not started. */
  owed: number;
  /** The last run that found the emitter. */
  run: number;
  /** Whether it was hidden since it last ran, so that `position` is out of date. */
  wasHidden: boolean;
}

// Scratch space, which holds nothing from one emitter to the next.
const emission = new Emission();
let pose: Pose | undefined;

/** Runs the emitters of one game. */
export class Emitters {
  static readonly transient = true;
  readonly #states = new Map<Entity, EmitterState>();
  #run = 0;
  #skipsPrewarm = false;

  constructor(readonly world: World, readonly system: ParticleSystem) {}

  /** Starts the particles that were due in the last `dt` of game time. */
  run(dt: number): void {
    const { world } = this;
    const run = ++this.#run;
    const isHidden = hiddenByOwner(world);
    world.query(ParticleEmitter).each((entity, emitter) => {
      if (isHidden(rowOf(entity))) return this.#keepHidden(entity);
      try {
        this.#emit(entity, emitter, dt);
      } catch (cause) {
        const message = `${messageOf(cause)}. The emitter is on ${labelOf(world, entity)}`;
        this.system.failure ??= new Error(message, { cause });
      }
    });
    this.#states.forEach((state, entity) => state.run === run || this.#states.delete(entity));
    this.#skipsPrewarm = false;
  }

  /** Forgets where the entities were. */
  reset(): void {
    this.#states.clear();
    this.#skipsPrewarm = false;
  }

  /** The new emitters of the next run replace others, whose particles are still there. */
  skipPrewarm(): void {
    // After a jump, every emitter has yet to start.
    this.#skipsPrewarm = this.#states.size > 0;
  }

  /** An emitter that is shown again may still have particles, so it must not count as new. */
  #keepHidden(entity: Entity): void {
    const state = this.#states.get(entity);
    if (!state) return;
    state.run = this.#run;
    state.wasHidden = true;
  }

  #emit(entity: Entity, emitter: ParticleEmitter, dt: number): void {
    const { world } = this;
    checkEmitter(ACTION, emitter);
    if (!world.has(entity, Transform)) throw new Error(`Cannot ${ACTION}: it needs a Transform`);
    const { position, rotation, sourceVelocity } = emission;
    pose = drawnPoseOf(world, entity, pose);
    position.set(pose.x, pose.y, pose.z);
    rotation.set(pose.qx, pose.qy, pose.qz, pose.qw);
    let state = this.#states.get(entity);
    if (!state) {
      state = { position: position.clone(), owed: 0, run: this.#run, wasHidden: false };
      this.#states.set(entity, state);
      if (emitter.prewarm && !this.#skipsPrewarm) return this.#prewarm(entity, emitter);
    }
    if (state.wasHidden) state.position.copy(position);
    state.wasHidden = false;
    state.run = this.#run;
    // A screenshot or a pause shows another pose, which is no motion.
    if (dt === 0) return;
    sourceVelocity.subVectors(position, state.position).divideScalar(dt);
    if (!(sourceVelocity.length() <= JUMP_SPEED)) sourceVelocity.set(0, 0, 0);
    state.position.copy(position);

    const rate = emitter.rate + emitter.perMeter * sourceVelocity.length();
    const due = Math.min(state.owed + rate * dt, Number.MAX_SAFE_INTEGER);
    const count = Math.floor(due + TOLERANCE);
    state.owed = Math.max(0, due - count);
    if (count === 0) return;
    emission.firstAge = state.owed / rate;
    emission.ageStep = 1 / rate;
    this.#start(entity, emitter, count);
  }

  /** Starts the particles of one whole life, each at the age that it would have by now. */
  #prewarm(entity: Entity, emitter: ParticleEmitter): void {
    const { life } = settingsOf(ACTION, emitter.effect);
    const count = Math.min(Math.ceil(emitter.rate * life[1]), Number.MAX_SAFE_INTEGER);
    if (count === 0) return;
    emission.sourceVelocity.set(0, 0, 0);
    emission.firstAge = 0;
    emission.ageStep = Math.min(1 / emitter.rate, life[1]);
    this.#start(entity, emitter, count);
  }

  /** Starts particles with the pose and the ages that are in `emission`. */
  #start(entity: Entity, emitter: ParticleEmitter, count: number): void {
    const { system } = this;
    const { position, sourceVelocity } = emission;
    const effect = settingsOf(ACTION, emitter.effect);
    if (effect.follow) {
      position.set(0, 0, 0);
      sourceVelocity.set(0, 0, 0);
    }
    emission.anchor = effect.follow ? system.anchorFor(entity, effect) : undefined;
    applyVariation(emitter, emission);
    system.emit(effect, emission, count);
  }
}

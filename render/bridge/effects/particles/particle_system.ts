import type { Entity, World } from "@basalt/core";
import { drawnPoseOf, type Pose, Transform, worldPoseOf } from "@basalt/scene";
import { StageInternals } from "../../stage/stage_internals.ts";
import { ParticleDrawing } from "./drawing.ts";
import type { EffectSettings } from "./effect.ts";
import { Pool } from "./pool.ts";
import { type Emission, Spawner } from "./spawner.ts";

/** An empty pool keeps its buffers and its shader for the next burst, unless there are more pools than this. */
const KEPT_POOLS = 64;

interface FollowedEntity {
  readonly pose: Pose;
  /** The game seconds until its last particle must have ended. */
  neededFor: number;
  /** Whether it has particles that have not begun to age. */
  isNew: boolean;
}

/** The particles of one game. */
export class ParticleSystem {
  static readonly transient = true;
  readonly pools = new Map<EffectSettings, Pool>();
  /** The total of the pools' counts. */
  count = 0;
  dropped = 0;
  /** Bursts at entities that were spawned by the same system, and so had no pose yet. */
  readonly waitingBursts: (() => void)[] = [];
  /** The first fault of this frame. It is thrown once everything else is up to date. */
  failure: unknown;
  /** The poses of the entities that particles follow. */
  readonly #anchors = new Map<Entity, FollowedEntity>();
  readonly #spawner: Spawner;
  readonly #drawing = new ParticleDrawing();

  constructor(readonly world: World, readonly maxParticles: number) {
    this.#spawner = new Spawner(world.transientRandom.clone().int(0, 2 ** 30));
  }

  /** Starts as many of `count` particles as the caps allow. */
  emit(effect: EffectSettings, emission: Emission, count: number): void {
    const pool = this.pools.get(effect) ?? new Pool(effect);
    const before = pool.count;
    const allowed = Math.min(count, this.maxParticles - this.count, effect.maxParticles - before);
    this.dropped += count - allowed;
    if (allowed === 0) return;
    this.pools.set(effect, pool);
    this.#spawner.spawn(pool, emission, allowed);
    this.count += pool.count - before;
  }

  /** Where an entity is drawn. A fixed step has no drawn poses yet, so there it is where the rules see it. */
  poseOf(entity: Entity): Pose {
    const { world } = this;
    return world.clock.inFixedStep ? worldPoseOf(world, entity) : drawnPoseOf(world, entity);
  }

  /** A pose that stays on an entity for as long as a new particle of the effect can last. */
  anchorFor(entity: Entity, { life }: EffectSettings): Pose {
    let anchor = this.#anchors.get(entity);
    if (!anchor) {
      anchor = { pose: this.poseOf(entity), neededFor: 0, isNew: true };
      this.#anchors.set(entity, anchor);
    }
    anchor.neededFor = Math.max(anchor.neededFor, life[1]);
    anchor.isNew = true;
    return anchor.pose;
  }

  /** Particles that start after this are first drawn at their starting age, however long the frame is. */
  beginFrame(): void {
    for (const pool of this.pools.values()) pool.olderCount = pool.count;
  }

  /** Lets `dt` of game time pass. */
  advance(dt: number): void {
    const { world } = this;
    for (const [entity, anchor] of this.#anchors) {
      const isPlaced = world.isAlive(entity) && world.has(entity, Transform);
      if (!isPlaced || anchor.neededFor < 0) this.#anchors.delete(entity);
      else drawnPoseOf(world, entity, anchor.pose);
      if (!anchor.isNew) anchor.neededFor -= dt;
      anchor.isNew = false;
    }
    if (dt === 0) return;
    this.count = 0;
    for (const pool of this.pools.values()) {
      pool.advance(dt);
      this.count += pool.count;
    }
  }

  draw(): void {
    const stage = this.world.resource(StageInternals);
    for (const pool of this.pools.values()) {
      if (pool.count > 0) this.#prepare(stage, pool);
      else if (this.pools.size > KEPT_POOLS) {
        this.pools.delete(pool.effect);
        this.#drawing.forget(pool);
      }
    }
    this.#drawing.sync(stage);
  }

  clear(): void {
    for (const pool of this.pools.values()) pool.clear();
    this.count = this.waitingBursts.length = 0;
    this.#anchors.clear();
    this.#drawing.hideAll();
  }

  dispose(): void {
    this.clear();
    this.pools.clear();
    this.#drawing.dispose();
  }

  #prepare(stage: StageInternals, pool: Pool): void {
    try {
      this.#drawing.prepare(stage, pool);
    } catch (error) {
      this.failure ??= error;
      this.count -= pool.count;
      pool.clear();
    }
  }
}

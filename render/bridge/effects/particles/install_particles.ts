import { type Feature, Schedules, type World } from "@basalt/core";
import { checkOptions, checkWhole, oncePerGame, refuse, watchRestores } from "@basalt/core/support";
import { SceneSync } from "../../install_render.ts";
import { checkHasStage } from "../../stage/stage_internals.ts";
import { type ParticleEffect, settingsOf } from "./effect.ts";
import { Emitters } from "./emitter.ts";
import { ParticleSystem } from "./particle_system.ts";

/** Options for {@linkcode installParticles}. */
export interface InstallParticlesOptions {
  /** The most particles that the game has at once, up to 1,000,000. By default 100,000. */
  readonly maxParticles?: number;
}

const ACTION = "install particles";
const HIGHEST_CAP = 1_000_000;

/**
 * The transient resource that counts a game's particles, and removes them.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { burst, installParticles, particleEffect, Particles } from "@basalt/render/effects";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installRender(), installParticles({ maxParticles: 50 })] });
 * burst(game.world, particleEffect(), { at: [0, 0, 0], count: 80 });
 * const { count, dropped } = game.world.resource(Particles);
 * assertEquals([count, dropped], [50, 30]);
 * ```
 */
export class Particles {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** Names the feature, for the error when it is missing. */
  static readonly installedBy = "installParticles()";
  readonly #system: ParticleSystem;

  /**
   * `installParticles` makes it.
   *
   * @internal
   */
  constructor(world: World) {
    this.#system = world.resource(ParticleSystem);
  }

  /** How many particles there are. */
  get count(): number {
    return this.#system.count;
  }

  /** How many were never started because a cap had been reached, since the game began. */
  get dropped(): number {
    return this.#system.dropped;
  }

  /** How many particles of one effect there are. */
  countOf(effect: ParticleEffect): number {
    return this.#system.pools.get(settingsOf("count particles", effect))?.count ?? 0;
  }

  /** Removes every particle at once. Emitters go on. */
  clear(): void {
    this.#system.clear();
  }
}

/**
 * Makes the feature that moves and draws the particles of `burst` and `ParticleEmitter`. It needs
 * `installRender()`. While the game has `maxParticles`, no more are started.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { installParticles } from "@basalt/render/effects";
 *
 * using game = Game.boot({ features: [installRender(), installParticles()] });
 * ```
 */
export function installParticles(options: InstallParticlesOptions = {}): Feature {
  checkOptions(ACTION, options, ["maxParticles"]);
  const { maxParticles = 100_000 } = options;
  checkWhole(ACTION, "maxParticles", maxParticles);
  if (maxParticles > HIGHEST_CAP) refuse(ACTION, "maxParticles", "at most 1000000", maxParticles);
  const install: Feature = (game) => {
    const { world } = game;
    const system = world.insert(new ParticleSystem(world, maxParticles));
    const emitters = world.insert(new Emitters(world, system));
    world.insert(new Particles(world));
    const kindOfRestore = watchRestores(world);
    game.addSystem(Schedules.startup, checkRendered, { transient: true })
      .addSystem(Schedules.frameStart, beginParticleFrame, { transient: true })
      .addSystem(Schedules.renderSync, syncParticles, { after: SceneSync, transient: true })
      .onRestore(() => {
        const kind = kindOfRestore();
        if (kind === "return") emitters.skipPrewarm();
        if (kind !== "jump") return;
        system.clear();
        emitters.reset();
      });
  };
  return oncePerGame(install, { name: "particles", options: { maxParticles } });
}

function checkRendered(world: World): void {
  checkHasStage(ACTION, world);
}

function beginParticleFrame(world: World): void {
  world.resource(ParticleSystem).beginFrame();
}

function syncParticles(world: World): void {
  const system = world.resource(ParticleSystem);
  system.advance(world.dt);
  for (const start of system.waitingBursts.splice(0)) start();
  world.resource(Emitters).run(world.dt);
  system.draw();
  const { failure } = system;
  system.failure = undefined;
  if (failure) throw failure;
}

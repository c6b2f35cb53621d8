import type { Entity, World } from "@basalt/core";
import { SoundSource } from "../sound_source.ts";
import type { Voice } from "./voice.ts";

interface Tracked {
  readonly source: SoundSource;
  /** A source that was skipped, or that failed to start, has none. */
  voice: Voice | undefined;
}

/** Compares the world's `SoundSource`s with those of the last frame, so it needs no observer. */
export class SourceTracker {
  readonly #world: World;
  readonly #start: (entity: Entity, source: SoundSource) => Voice;
  readonly #tracked = new Map<Entity, Tracked>();
  #isRestored = false;
  #failure: unknown;

  constructor(world: World, start: (entity: Entity, source: SoundSource) => Voice) {
    this.#world = world;
    this.#start = start;
  }

  loopNames(): string[] {
    return [...this.#tracked.values()].flatMap(({ voice }) => voice?.loop ? [voice.name] : []);
  }

  /** Returns the error of the first source that could not start, if any. */
  update(): unknown {
    this.skipRestored();
    this.#failure = undefined;
    this.#tracked.forEach(this.#endIfRemoved);
    this.#world.query(SoundSource).each(this.#updateSource);
    return this.#failure;
  }

  afterRestore(): void {
    this.#tracked.forEach(this.#endIfRemoved);
    this.#isRestored = true;
  }

  /**
   * `dress` attaches its children again in a restore. Those that play once were heard when their
   * entity first appeared. This runs later than `afterRestore`, when all hooks have run.
   */
  skipRestored(): void {
    if (!this.#isRestored) return;
    this.#isRestored = false;
    this.#tracked.forEach(this.#endIfRemoved);
    this.#world.query(SoundSource).each((entity, source) => {
      if (source.loop || this.#world.parentOf(entity) === undefined) return;
      if (!this.#tracked.has(entity)) this.#tracked.set(entity, { source, voice: undefined });
    });
  }

  readonly #endIfRemoved = ({ source, voice }: Tracked, entity: Entity): void => {
    if (this.#world.tryGet(entity, SoundSource) === source) return;
    voice?.end();
    this.#tracked.delete(entity);
  };

  readonly #updateSource = (entity: Entity, source: SoundSource): void => {
    const { voice } = this.#tracked.get(entity) ?? this.#track(entity, source);
    if (!voice) return;
    voice.volume = source.volume;
    voice.range = source.range;
    if (typeof source.pitch === "number") voice.pitch = source.pitch;
  };

  #track(entity: Entity, source: SoundSource): Tracked {
    const tracked: Tracked = { source, voice: undefined };
    this.#tracked.set(entity, tracked);
    try {
      tracked.voice = this.#start(entity, source);
    } catch (error) {
      this.#failure ??= error;
    }
    return tracked;
  }
}

import type { Entity, World } from "@basalt/core";
import { SoundSource } from "../sound_source.ts";
import type { Voice } from "./voice.ts";

interface Tracked {
  readonly source: SoundSource;
  /** The parent of its entity, or else that entity. */
  readonly owner: Entity;
  /** A source that was skipped, or that failed to start, has none. */
  voice: Voice | undefined;
}

/** Compares the world's `SoundSource`s with those of the last frame, so it needs no observer. */
export class SourceTracker {
  readonly #world: World;
  readonly #start: (entity: Entity, source: SoundSource) => Voice;
  readonly #tracked = new Map<Entity, Tracked>();
  #isRestored = false;
  /** The voices whose sources a query of the timeline has removed, by owner. */
  readonly #orphans = new Map<Entity, Voice[]>();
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

  afterRestore(kind: "jump" | "return"): void {
    if (kind === "jump") this.#endOrphans();
    this.#tracked.forEach(kind === "jump" ? this.#endIfRemoved : this.#keepIfRemoved);
    // Rules and observers may have added these in steps that were run again.
    this.#world.query(SoundSource).each((entity, source) => {
      if (!source.loop && !this.#tracked.has(entity)) this.#remember(entity, source, undefined);
    });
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
      if (this.#tracked.get(entity)?.voice || this.#adoptOrphan(entity, source)) return;
      if (source.loop || this.#world.parentOf(entity) === undefined) return;
      this.#remember(entity, source, undefined);
    });
    this.#endOrphans();
  }

  /** Lets a source that `dress` has attached again go on with the voice of the one that it replaces. */
  #adoptOrphan(entity: Entity, source: SoundSource): boolean {
    const voices = this.#orphans.get(this.#ownerOf(entity)) ?? [];
    const index = voices.findIndex(({ name, loop }) =>
      name === source.name && loop === source.loop
    );
    if (index < 0) return false;
    const [voice] = voices.splice(index, 1);
    voice.entity = entity;
    this.#remember(entity, source, voice);
    return true;
  }

  #endOrphans(): void {
    for (const voices of this.#orphans.values()) for (const voice of voices) voice.end();
    this.#orphans.clear();
  }

  #ownerOf(entity: Entity): Entity {
    return this.#world.parentOf(entity) ?? entity;
  }

  #remember(entity: Entity, source: SoundSource, voice: Voice | undefined): Tracked {
    const tracked = { source, owner: this.#ownerOf(entity), voice };
    this.#tracked.set(entity, tracked);
    return tracked;
  }

  readonly #keepIfRemoved = ({ source, owner, voice }: Tracked, entity: Entity): void => {
    if (this.#world.tryGet(entity, SoundSource) === source) return;
    if (voice) this.#orphans.set(owner, [...this.#orphans.get(owner) ?? [], voice]);
    this.#tracked.delete(entity);
  };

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
    const tracked = this.#remember(entity, source, undefined);
    try {
      tracked.voice = this.#start(entity, source);
    } catch (error) {
      this.#failure ??= error;
    }
    return tracked;
  }
}

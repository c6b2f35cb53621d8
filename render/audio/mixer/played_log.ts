import type { Entity, Vec3 } from "@basalt/core";
import type { AudioBus } from "../sound_options.ts";

/** An entry of `AudioMixer.played`. */
export interface PlayedSound {
  /** The sound's name. */
  readonly name: string;
  /** The bus that it played on. */
  readonly bus: AudioBus;
  /** `world.tick` when it was played. */
  readonly tick: number;
  /** Its own volume, before distance and the buses reduce it. */
  readonly volume: number;
  /** Its pitch. For a range, this is the value that was chosen. */
  readonly pitch: number;
  /** Whether it repeats. */
  readonly loop: boolean;
  /** The entity that it follows, if any. */
  readonly entity?: Entity;
  /** Where it started in the world, if that was known. */
  readonly position?: Readonly<Vec3>;
}

const CAPACITY = 1024;

/** A ring of the latest entries. */
export class PlayedLog {
  #entries: PlayedSound[] = [];
  #count = 0;

  add(entry: PlayedSound): void {
    this.#entries[this.#count++ % CAPACITY] = entry;
  }

  list(): PlayedSound[] {
    const oldest = this.#count % CAPACITY;
    return [...this.#entries.slice(oldest), ...this.#entries.slice(0, oldest)];
  }

  clear(): void {
    this.#entries = [];
    this.#count = 0;
  }
}

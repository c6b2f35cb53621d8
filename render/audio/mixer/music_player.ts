import type { Clip } from "../load/sounds.ts";
import type { BusGraph } from "../output/bus_graph.ts";
import { DECLICK_SECONDS, Playback } from "../output/playback.ts";

export interface TrackSettings {
  readonly fade: number;
  readonly volume: number;
  readonly loop: boolean;
  readonly whilePaused: boolean;
}

/** If the music changes faster than it fades, the oldest tracks are cut off. */
const MAX_FADING_OUT = 3;

class Track {
  playback: Playback | undefined;
  /** The state from which the next playback starts. */
  #offset = 0;
  #level = 0;
  #fadeLeft: number;

  constructor(
    readonly name: string,
    readonly clip: Clip | undefined,
    public settings: TrackSettings,
  ) {
    this.#fadeLeft = settings.fade;
  }

  play(graph: BusGraph): void {
    const { volume: gain, loop } = this.settings;
    if (this.playback) return this.playback.set(gain, 0, 1);
    const offset = this.#offset;
    if (!this.clip || offset >= this.clip.buffer.duration) return;
    const settings = { loop, offset, gain, rate: 1, pan: undefined };
    this.playback = new Playback(graph.inputs.music, this.clip.buffer, settings);
    if (this.#fadeLeft > 0) this.playback.fade(this.#level, 1, this.#fadeLeft);
    else if (offset > 0) this.playback.fade(0, 1, DECLICK_SECONDS);
  }

  fadeTo(level: number, seconds: number): void {
    this.playback?.fade(this.playback.level, level, seconds);
  }

  suspend(): void {
    const { playback } = this;
    if (!playback) return;
    this.#offset = playback.offset;
    this.#level = playback.level;
    this.#fadeLeft = playback.fadeLeft;
    playback.stop();
    this.playback = undefined;
  }
}

/** The current track, and those that are fading out. Music never gives way to other sounds. */
export class MusicPlayer {
  #current: Track | undefined;
  readonly #fadingOut = new Set<Track>();

  get name(): string | undefined {
    return this.#current?.name;
  }

  play(name: string, clip: Clip | undefined, settings: TrackSettings): void {
    if (this.#current?.name === name) {
      this.#current.settings = { ...settings, loop: this.#current.settings.loop };
      return;
    }
    // A loop that is still fading out comes back from where it is.
    const returning = [...this.#fadingOut].find((track) =>
      track.name === name && track.settings.loop && settings.loop && track.playback!.fadeLeft > 0
    );
    if (returning) this.#fadingOut.delete(returning);
    this.stop(settings.fade);
    this.#current = returning ?? new Track(name, clip, settings);
    this.#current.settings = settings;
    this.#current.fadeTo(1, Math.max(settings.fade, DECLICK_SECONDS));
  }

  stop(fade: number): void {
    const track = this.#current;
    this.#current = undefined;
    if (fade === 0) {
      track?.suspend();
      for (const each of this.#fadingOut) this.#drop(each);
    } else if (track?.playback) {
      track.fadeTo(0, fade);
      this.#fadingOut.add(track);
      const [oldest] = this.#fadingOut;
      if (this.#fadingOut.size > MAX_FADING_OUT) this.#drop(oldest);
    }
  }

  update(graph: BusGraph, isPaused: boolean): void {
    for (const track of this.#fadingOut) {
      const isCutOff = isPaused && !track.settings.whilePaused;
      if (isCutOff || track.playback!.fadeLeft === 0) this.#drop(track);
    }
    if (isPaused && !this.#current?.settings.whilePaused) this.#current?.suspend();
    else this.#current?.play(graph);
  }

  /** Silences the music until the next `update`. */
  silence(): void {
    for (const track of this.#fadingOut) this.#drop(track);
    this.#current?.suspend();
  }

  #drop(track: Track): void {
    track.suspend();
    this.#fadingOut.delete(track);
  }
}

import type { World } from "@basalt/core";
import { currentView, drawnPoseOf, Volumes } from "@basalt/scene";
import { type BusGraph, gainOf } from "../output/bus_graph.ts";
import { DECLICK_SECONDS, Playback } from "../output/playback.ts";
import { type AudioBus, BUSES } from "../sound_options.ts";
import { spatialize } from "./spatialize.ts";
import type { Voice } from "./voice.ts";

/** More copies of a one-shot in one frame would only be louder, and would push out other sounds. */
const MAX_COPIES = 4;
/** A playing loop keeps its voice against a slightly louder one, so that the two do not alternate. */
const LOOP_ADVANTAGE = 1.2;
/** Among equal one-shots, the one that has played the longest gives way. */
const AGE_PENALTY = 1e-6;
/** Steps of this fraction spread any number of copies of a loop evenly over its length. */
const GOLDEN_RATIO = 0.618034;
const SLOWEST = 0.1;
const FASTEST = 4;

/** How fast a bus plays. It is 0 while the bus is paused. */
function speedOf({ clock }: World, bus: AudioBus): number {
  if (bus === "interface") return 1;
  if (clock.paused) return 0;
  if (bus === "music") return 1;
  return clock.timeScale === 0 ? 0 : Math.min(Math.max(clock.timeScale, SLOWEST), FASTEST);
}

/** Applies a pause to a voice: it is held, ended, or left to play. Returns whether it plays. */
function playsInPause(voice: Voice): boolean {
  if (voice.ignoresPause) return true;
  if (voice.loop || voice.hasStarted) voice.suspend();
  else if (voice.wasPlayedInPause) voice.end();
  else voice.ignoresPause = true;
  return voice.ignoresPause;
}

function byPriority(one: Voice, other: Voice): number {
  return other.priority - one.priority;
}

/** Holds every one-shot and source, and gives a playback to the loudest of them. */
export class VoicePool {
  readonly #world: World;
  readonly #maxVoices: number;
  readonly #voices: Voice[] = [];
  readonly #audible: Voice[] = [];
  /** How many copies of each sound have started in this frame. */
  readonly #copies = new Map<string, number>();
  /** Which buses were paused at the end of the last frame. */
  readonly #wasPaused = { effects: false, music: false, interface: false };

  constructor(world: World, maxVoices: number) {
    this.#world = world;
    this.#maxVoices = maxVoices;
  }

  get playingCount(): number {
    return this.#voices.filter(({ playback }) => playback && !playback.hasEnded).length;
  }

  add(voice: Voice): void {
    voice.wasPlayedInPause = this.#wasPaused[voice.bus] && speedOf(this.#world, voice.bus) === 0;
    this.#voices.push(voice);
  }

  endFrame(): void {
    for (const bus of BUSES) this.#wasPaused[bus] = speedOf(this.#world, bus) === 0;
  }

  /** Ends the one-shots, and suspends the loops until the next `update`. */
  silence(): void {
    for (const voice of this.#voices) voice.giveWay();
    this.removeEnded();
  }

  update(graph: BusGraph): void {
    this.#findAudible();
    this.#copies.clear();
    let freeVoices = this.#maxVoices;
    for (const voice of this.#audible.sort(byPriority)) {
      if (freeVoices > 0 && this.#play(voice, graph)) freeVoices--;
      else voice.giveWay();
    }
    this.#audible.length = 0;
    this.removeEnded();
  }

  removeEnded(): void {
    const voices = this.#voices;
    let kept = 0;
    for (const voice of voices) if (!voice.hasEnded) voices[kept++] = voice;
    voices.length = kept;
  }

  #findAudible(): void {
    const world = this.#world;
    const volumes = world.tryResource(Volumes);
    let view: Float64Array | undefined;
    let hasLooked = false;
    for (const voice of this.#voices) {
      if (voice.playback?.hasEnded) voice.end();
      if (voice.hasEnded) continue;
      if (speedOf(world, voice.bus) === 0 && !playsInPause(voice)) continue;
      voice.follow(world, drawnPoseOf);
      if (voice.position && !hasLooked) {
        view = currentView(world)?.viewMatrix;
        hasLooked = true;
      }
      spatialize(voice, view);
      voice.priority = voice.gain * voice.clip!.peak * gainOf(volumes, voice.bus);
      if (voice.playback) {
        voice.priority *= voice.loop ? LOOP_ADVANTAGE : 1 / (1 + AGE_PENALTY * this.#ageOf(voice));
      }
      // A one-shot that has begun keeps a free voice while it is silent, since it may come back.
      if (voice.priority > 0 || (voice.hasStarted && !voice.loop)) this.#audible.push(voice);
      else voice.giveWay();
    }
  }

  #ageOf(voice: Voice): number {
    return 1 + voice.playback!.offset;
  }

  /** Returns false if too many copies of the sound have started already. */
  #play(voice: Voice, graph: BusGraph): boolean {
    const { gain, loop } = voice;
    const { buffer } = voice.clip!;
    // The speed is 0 here only for a voice that ignores the pause.
    const rate = voice.pitch * (speedOf(this.#world, voice.bus) || 1);
    if (voice.playback) {
      voice.playback.set(gain, voice.pan, rate);
      return true;
    }
    if (!voice.hasStarted) {
      const copies = this.#copies.get(voice.name) ?? 0;
      if (!loop && copies >= MAX_COPIES) return false;
      this.#copies.set(voice.name, copies + 1);
      // Copies of a loop that were in step would sound like one loud source.
      if (loop) voice.offset = (copies * GOLDEN_RATIO % 1) * buffer.duration;
      voice.hasStarted = true;
    }
    const { offset } = voice;
    const pan = voice.position && voice.pan;
    const settings = { loop, offset, gain, rate, pan };
    voice.playback = new Playback(graph.inputs[voice.bus], buffer, settings);
    if (offset > 0) voice.playback.fade(0, 1, DECLICK_SECONDS);
    return true;
  }
}

import type { Entity, Vec3Like, World } from "@basalt/core";
import type { RestoreKind } from "@basalt/core/support";
import { Volumes, worldPoseOf } from "@basalt/scene";
import type { SoundTable } from "../load/sounds.ts";
import { BusGraph } from "../output/bus_graph.ts";
import { Device } from "../output/device.ts";
import { FrameWatchdog } from "../output/frame_watchdog.ts";
import type { BaseAudioContext } from "../output/web_audio.ts";
import { choosePitch, type SoundOptions } from "../sound_options.ts";
import type { SoundSource } from "../sound_source.ts";
import { MusicPlayer, type TrackSettings } from "./music_player.ts";
import { PlayedLog } from "./played_log.ts";
import { SourceTracker } from "./source_tracker.ts";
import { Voice } from "./voice.ts";
import { VoicePool } from "./voice_pool.ts";

type Settings = Required<SoundOptions>;

/** The private resource behind `AudioMixer`, `playSound` and `SoundSource`. */
export class Mixer {
  static readonly transient = true;
  static readonly installedBy = "installAudio({ sounds })";
  readonly log = new PlayedLog();
  readonly music = new MusicPlayer();
  readonly voices: VoicePool;
  readonly sources: SourceTracker;
  readonly #world: World;
  readonly #sounds: SoundTable;
  readonly #device: Device;
  #graph: BusGraph | undefined;
  #watchdog: FrameWatchdog | undefined;
  #isDisposed = false;

  constructor(world: World, sounds: SoundTable, maxVoices: number, context?: BaseAudioContext) {
    this.#world = world;
    this.#sounds = sounds;
    this.#device = new Device(context);
    this.voices = new VoicePool(world, maxVoices);
    this.sources = new SourceTracker(world, (entity, source) => this.#startSource(entity, source));
  }

  playOnce(name: string, settings: Settings, at: Entity | Vec3Like | undefined): void {
    const clip = this.#sounds.get("play a sound", name);
    this.#start(new Voice(name, clip, settings.bus, false), settings, at);
  }

  playMusic(name: string, settings: TrackSettings): void {
    const clip = this.#sounds.get("play music", name);
    if (name !== this.music.name) {
      const { volume, loop } = settings;
      this.log.add({ name, bus: "music", tick: this.#world.tick, volume, pitch: 1, loop });
    }
    this.music.play(name, clip, settings);
    const graph = this.#readyGraph();
    if (graph) this.music.update(graph, this.#world.clock.paused);
  }

  stopMusic(fade: number): void {
    this.music.stop(fade);
  }

  update(): void {
    const failure = this.sources.update();
    this.#device.poll();
    const graph = this.#readyGraph();
    if (graph) {
      this.#watchdog?.renew();
      graph.setVolumes(this.#world.tryResource(Volumes));
      this.voices.update(graph);
      this.music.update(graph, this.#world.clock.paused);
    } else {
      this.voices.silence();
      this.music.silence();
    }
    this.voices.endFrame();
    if (failure) throw failure;
  }

  afterRestore(kind: RestoreKind): void {
    if (kind === "rerun") return;
    this.sources.afterRestore(kind);
    if (kind === "jump") this.voices.silence();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.voices.silence();
    this.music.stop(0);
    this.#graph?.dispose();
    this.#watchdog?.node.disconnect();
    this.#device.dispose();
  }

  #readyGraph(): BusGraph | undefined {
    if (this.#isDisposed || !this.#device.isReady) return undefined;
    return this.#graph ??= this.#connect(this.#device.context!);
  }

  #connect(context: BaseAudioContext): BusGraph {
    // An offline context renders with no frames at all.
    if (!this.#device.isOffline) this.#watchdog = new FrameWatchdog(context);
    this.#watchdog?.node.connect(context.destination);
    const output = this.#watchdog?.node ?? context.destination;
    return new BusGraph(context, this.#world.tryResource(Volumes), output);
  }

  #startSource(entity: Entity, source: SoundSource): Voice {
    const clip = this.#sounds.get("play a SoundSource", source.name);
    const voice = new Voice(source.name, clip, source.bus, source.loop);
    this.#start(voice, source, entity);
    return voice;
  }

  #start(voice: Voice, settings: Settings, at: Entity | Vec3Like | undefined): void {
    const world = this.#world;
    voice.volume = settings.volume;
    voice.pitch = choosePitch(world, settings.pitch);
    voice.range = settings.range;
    if (typeof at === "number") voice.entity = at;
    else if (at) voice.position = [at[0], at[1], at[2]];
    // The entity may be despawned before the frame ends.
    voice.follow(world, worldPoseOf);
    this.log.add(voice.describe(world.tick));

    if (!voice.clip) return;
    const isLost = voice.entity !== undefined && !voice.position && !world.isAlive(voice.entity);
    if (voice.loop || (this.#device.isReady && !isLost)) this.voices.add(voice);
  }
}

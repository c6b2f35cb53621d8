import type { Entity, Vec3, World } from "@basalt/core";
import { type Pose, Transform, type worldPoseOf } from "@basalt/scene";
import type { Clip } from "../load/sounds.ts";
import type { Playback } from "../output/playback.ts";
import type { AudioBus } from "../sound_options.ts";
import type { PlayedSound } from "./played_log.ts";

/** Scratch space, which holds nothing from one call to the next. */
let pose: Pose | undefined;

/** A sound in progress. It has a `playback` only while it can be heard. */
export class Voice {
  volume = 1;
  pitch = 1;
  range = Infinity;
  entity: Entity | undefined;
  position: Vec3 | undefined;
  playback: Playback | undefined;
  /** Where the next playback starts, in seconds. */
  offset = 0;
  hasStarted = false;
  hasEnded = false;
  /** Whether its bus was paused both in the frame before it was played and at that moment. */
  wasPlayedInPause = false;
  /** Set for a one-shot that was played as the game paused. It goes on to its end. */
  ignoresPause = false;
  /** These three are computed in each frame. `priority` decides which voices are heard. */
  gain = 0;
  pan = 0;
  priority = 0;

  constructor(
    readonly name: string,
    readonly clip: Clip | undefined,
    readonly bus: AudioBus,
    readonly loop: boolean,
  ) {}

  /** Moves to its entity, or to the nearest ancestor that has a `Transform`. */
  follow(world: World, poseOf: typeof worldPoseOf): void {
    let entity = this.entity;
    while (entity !== undefined && !world.has(entity, Transform)) {
      entity = world.isAlive(entity) ? world.parentOf(entity) : undefined;
    }
    if (entity === undefined) return;
    // A playback that began without a position cannot pan, so it is replaced.
    if (!this.position) this.suspend();
    pose = poseOf(world, entity, pose);
    const position = this.position ??= [0, 0, 0];
    position[0] = pose.x;
    position[1] = pose.y;
    position[2] = pose.z;
  }

  /** Silences it, and remembers how far it had come. */
  suspend(): void {
    if (!this.playback) return;
    this.offset = this.playback.offset;
    this.playback.stop();
    this.playback = undefined;
  }

  end(): void {
    this.suspend();
    this.hasEnded = true;
  }

  /** A loop waits until it can be heard again. A one-shot would be late by then, so it ends. */
  giveWay(): void {
    if (this.loop) this.suspend();
    else this.end();
  }

  describe(tick: number): PlayedSound {
    const { name, bus, volume, pitch, loop, entity } = this;
    const position: Vec3 | undefined = this.position && [...this.position];
    return { name, bus, tick, volume, pitch, loop, entity, position };
  }
}

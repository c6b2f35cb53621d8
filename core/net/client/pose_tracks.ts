import type { Layout } from "../../ecs/component/layout.ts";
import { type Entity, rowOf } from "../../ecs/entity/entity.ts";
import type { Channel } from "../protocol/channel.ts";
import { ColumnChannel } from "../protocol/column_channel.ts";
import type { Schema } from "../protocol/schema.ts";
import { findTransform } from "../protocol/transform.ts";
import type { Ids, Wire } from "../protocol/wire.ts";
import { IDENTITY, type Pose } from "./pose.ts";
import type { Track } from "./track.ts";

/** The part of `Replica` that `PoseTracks` uses. */
export interface TrackTable extends Ids {
  readonly schema: Schema;
  trackOf(entity: Entity, channel: Channel): Track | undefined;
  predictedMask(track: Track): number;
  interpolatedMask(track: Track): number;
  writeShown(track: Track): void;
}

/** A channel that carries fields of `Transform`, directly or through a prefab. */
interface PoseChannel {
  readonly channel: Channel;
  /** For each of its fields, the index in a pose, or -1. */
  readonly poseIndexes: readonly number[];
  /** The mask of the fields that are part of the pose. */
  readonly mask: number;
}

/** Reads and writes the local poses of a client's entities, through whichever tracks carry them. */
export class PoseTracks {
  readonly #layout: Layout | undefined;
  readonly #poseChannels: PoseChannel[] = [];

  constructor(readonly replica: TrackTable) {
    for (const channel of replica.schema.components) {
      const layout = channel instanceof ColumnChannel ? findTransform(channel.layout) : undefined;
      if (!layout) continue;
      this.#layout = layout;
      const poseIndexes = channel.columns!.map((column) => layout.fields.indexOf(column));
      const mask = poseIndexes.reduce(
        (mask, poseIndex, field) => poseIndex < 0 ? mask : mask | 1 << field,
        0,
      );
      this.#poseChannels.push({ channel, poseIndexes, mask });
    }
  }

  /** Whether a record changes a pose. */
  changesPose(channel: Channel, mask: number): boolean {
    return this.#poseChannels.some((poseChannel) =>
      poseChannel.channel === channel && poseChannel.mask & mask
    );
  }

  has(entity: Entity): boolean {
    return this.#tracksOf(entity).length > 0;
  }

  /** Whether any of an entity's pose is interpolated. */
  isInterpolated(entity: Entity): boolean {
    return this.#tracksOf(entity).some(([track, { mask }]) =>
      this.replica.interpolatedMask(track) & mask
    );
  }

  /** The current value of the entity's `Transform`. */
  current(entity: Entity): Pose {
    const store = this.#layout && this.replica.schema.ecs.stores.of(this.#layout.type);
    return store?.isOn(entity) ? store.arrays.map((column) => column[rowOf(entity)]) : IDENTITY;
  }

  /** The value of the entity's `Transform` when the server's `tick` is shown. */
  at(entity: Entity, tick: number): Pose {
    const pose = [...this.current(entity)];
    const values: Wire[] = [];
    for (const [track, { poseIndexes, mask }] of this.#tracksOf(entity)) {
      const interpolated = this.replica.interpolatedMask(track) & mask;
      track.readAt(tick, values);
      poseIndexes.forEach((poseIndex, field) => {
        if (interpolated & 1 << field) pose[poseIndex] = values[field] as number;
      });
    }
    return pose;
  }

  /** Overrides the interpolated pose until the entity's tracks next move. */
  show(entity: Entity, pose: Pose): void {
    for (const [track, { poseIndexes }] of this.#tracksOf(entity)) {
      poseIndexes.forEach((poseIndex, field) => {
        if (poseIndex >= 0) track.shown[field] = pose[poseIndex];
      });
      this.replica.writeShown(track);
    }
  }

  /** Writes the predicted fields, which tracks never write. */
  writePredicted(entity: Entity, pose: Pose): void {
    const { replica } = this;
    for (const [track, { channel, poseIndexes, mask }] of this.#tracksOf(entity)) {
      const values = poseIndexes.map((poseIndex) => pose[poseIndex]);
      const predicted = replica.predictedMask(track);
      if (channel.isHeldBy(entity)) channel.write(entity, values, predicted & mask, replica);
    }
  }

  #tracksOf(entity: Entity): [Track, PoseChannel][] {
    const found: [Track, PoseChannel][] = [];
    for (const poseChannel of this.#poseChannels) {
      const track = this.replica.trackOf(entity, poseChannel.channel);
      if (track) found.push([track, poseChannel]);
    }
    return found;
  }
}

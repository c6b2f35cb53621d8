import type { Part } from "../../ecs/component/component.ts";
import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { markTeleported } from "../../game/motion_link.ts";
import { type Channel, fullMask, WHOLE } from "../protocol/channel.ts";
import { type Changes, copyMasked, readRecords, REMOVED } from "../protocol/update.ts";
import { RelationChannel } from "../protocol/relation_channel.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Wire } from "../protocol/wire.ts";
import { EntityFields } from "./entity_fields.ts";
import { PairTracks } from "./pair_tracks.ts";
import { PendingTeleports } from "./pending_teleports.ts";
import { PoseTracks, type TrackTable } from "./pose_tracks.ts";
import { PredictedPresence } from "./presence.ts";
import { ReparentSmoother, type Timing } from "./reparent_smoother.ts";
import { Track } from "./track.ts";

/** A client's copy of the server's world, with one local entity for each replicated entity. */
export class Replica implements TrackTable {
  /** The id of the client's character. The predictor owns its predicted components. */
  ownId = 0;
  readonly presence: PredictedPresence;
  readonly #entities = new Map<number, Entity>();
  readonly #ids = new Map<number, number>();
  /** The tracks of each channel, keyed by entity id. */
  readonly #tracks: Map<number, Track>[];
  /** The components that the current update adds. */
  readonly #bundles = new Map<Entity, Part[]>();
  /**
   * Deferred until `finish`: replacements of observed values, and removed channels by entity id.
   */
  readonly #replaced = new Set<Track>();
  readonly #removed = new Map<number, Channel[]>();
  readonly #moving = new Set<Track>();
  readonly #predictedMasks: ReadonlyMap<Channel, number>;
  readonly #poses: PoseTracks;
  readonly #pairs: PairTracks;
  readonly #entityFields: EntityFields;
  readonly #reparenting: ReparentSmoother;
  readonly #teleports: PendingTeleports;

  constructor(readonly schema: Schema) {
    this.#tracks = schema.channels.map(() => new Map());
    this.#predictedMasks = new Map(
      schema.channels.map((each) => [each, schema.predictedMask(each)]),
    );
    this.presence = new PredictedPresence(schema);
    this.#poses = new PoseTracks(this);
    this.#pairs = new PairTracks(this);
    this.#entityFields = new EntityFields(this, this.#tracks);
    this.#teleports = new PendingTeleports(schema.world, this);
    this.#reparenting = new ReparentSmoother(schema.world, this.#poses, this.#teleports);
  }

  readonly idOf = (entity: number): number => this.#ids.get(entity) ?? 0;
  readonly entityOf = (id: number): Entity => this.#entities.get(id) ?? NO_ENTITY;

  /** Despawns every entity with a replicated component, including those spawned in `startup`. */
  clear(): void {
    const { world, components } = this.schema;
    for (const channel of components) for (const entity of channel.holders()) world.despawn(entity);
    // An update that failed halfway leaves entities that have no components yet.
    for (const id of this.#entities.keys()) this.#despawn(id);
    for (
      const table of [this.#bundles, this.#replaced, this.#removed, this.#moving, ...this.#tracks]
    ) {
      table.clear();
    }
    this.#pairs.clear();
    this.#teleports.clear();
    this.ownId = 0;
  }

  /**
   * Call it after receiving the whole world. It removes replicated resources that the client's
   * features inserted but the server does not have.
   */
  removeUnsentResources(): void {
    const { channels, resources } = this.schema;
    for (const channel of resources) {
      if (!this.#tracks[channels.indexOf(channel)].has(0)) channel.remove(NO_ENTITY);
    }
  }

  /**
   * Applies an update's additions and changes, and returns whether the character was reparented.
   * Interpolated fields are written later, by `moveTo`.
   */
  apply([, records, events]: Changes, timing: Timing): boolean {
    const { world, channels, parents } = this.schema;
    const { parentIds, posed } = this.#spawnNewEntities(records);
    const reparented = [...parentIds.keys()].filter((child) =>
      (world.parentOf(child) ?? NO_ENTITY) !== this.entityOf(parentIds.get(child)!)
    );
    const beforeReparent = this.#reparenting.captureBefore(reparented, posed, timing);
    readRecords(records, channels, (id, index, mask, values) => {
      if (channels[index] === parents) return;
      if (mask === REMOVED) this.#queueRemoval(id, index);
      else this.#change(id, index, mask, values, timing);
    });
    // Detach all children first, so that a new parent cannot form a cycle with an old one.
    for (const child of parentIds.keys()) parents.remove(child);
    for (const [child, parentId] of parentIds) parents.add(child, [parentId], this);
    for (const [entity, bundle] of this.#bundles) world.add(entity, bundle);
    this.#bundles.clear();
    this.#entityFields.linkArrivals();
    this.#reparenting.placeAfter(beforeReparent);
    for (const event of events) this.#emit(event as Wire[]);
    return beforeReparent.has(this.entityOf(this.ownId));
  }

  /** Makes some entities jump to the values of the update that was just applied. */
  receiveTeleports(ids: readonly number[], tick: number): void {
    const { world, protocol } = this.schema;
    for (const id of ids) {
      const entity = this.entityOf(id);
      let isDelayed = false;
      for (const table of this.#tracks) {
        const track = table.get(id);
        if (track?.jumpAt(tick) && this.interpolatedMask(track) !== 0) isDelayed = true;
      }
      if (!isDelayed && id === this.ownId && protocol.predict) continue;
      this.#teleports.add(entity, tick);
      // Fields that are not interpolated have jumped already.
      if (!isDelayed) markTeleported(world, entity);
    }
  }

  /**
   * Applies an update's replacements and removals. It runs last, because `onRemove` observers
   * cannot be postponed.
   */
  finish([removedIds]: Changes): void {
    for (const track of this.#replaced) {
      const { id, channel, values } = track;
      if (!this.#isLeftToPredictor(id, channel)) channel.add(this.entityOf(id), values, this);
    }
    this.#replaced.clear();
    for (const [id, channels] of this.#removed) this.#remove(id, channels);
    this.#removed.clear();
    this.#entityFields.unlinkDeparting(removedIds, this.entityOf(this.ownId));
    for (const id of removedIds) this.#pairs.unlinkDeparting(this.entityOf(id));
    for (const id of removedIds) this.#despawn(id);
    this.#pairs.linkArrivals();
  }

  /** Shows the interpolated fields as they were at one of the server's ticks. */
  moveTo(tick: number): void {
    for (const track of this.#moving) {
      if (!track.moveTo(tick)) this.#moving.delete(track);
      this.writeShown(track);
    }
    this.smoothReparenting(tick);
    this.#teleports.markDue(tick);
  }

  /** Positions recently reparented entities relative to their parents' current poses. */
  smoothReparenting(tick: number): void {
    this.#reparenting.moveTo(tick);
  }

  trackOf(entity: Entity, channel: Channel): Track | undefined {
    return this.#tracks[this.schema.channels.indexOf(channel)]?.get(this.idOf(entity));
  }

  /** The mask of a track's fields that the predictor owns. */
  predictedMask({ id, channel }: Track): number {
    return id === this.ownId ? this.#predictedMasks.get(channel)! : 0;
  }

  /** The mask of a track's fields that are interpolated and not predicted. */
  interpolatedMask(track: Track): number {
    return track.channel.interpolatedFields & ~this.predictedMask(track);
  }

  writeShown(track: Track): void {
    this.#write(track, track.shown, track.channel.interpolatedFields);
  }

  /** Undoes the client's movement and physics passes, which the server has already applied. */
  resetColumnsToServer(): void {
    this.schema.channels.forEach(({ columns }, index) => {
      if (columns?.length) { for (const track of this.#tracks[index].values()) this.#show(track); }
    });
  }

  /** Undoes the client's changes to the shared, predicted components of others' characters. */
  resetToServer(entities: Iterable<Entity>): void {
    const { components, predicted } = this.schema;
    for (const entity of entities) {
      const id = this.idOf(entity);
      if (id === 0 || id === this.ownId) continue;
      const valuesOf = (channel: Channel) =>
        components.includes(channel) ? this.trackOf(entity, channel)?.values : null;
      this.presence.match(entity, valuesOf, this);
      for (const channel of predicted) {
        const track = this.trackOf(entity, channel);
        if (track && channel.fields[0] !== WHOLE) this.#show(track);
      }
    }
  }

  /** Whether the predictor, and not an update, adds and removes this component of this entity. */
  #isLeftToPredictor(id: number, channel: Channel): boolean {
    return id === this.ownId && this.presence.covers(channel);
  }

  #show(track: Track): void {
    const { channel } = track;
    this.#write(track, track.values, fullMask(channel) & ~channel.interpolatedFields);
    this.writeShown(track);
  }

  /**
   * Spawns an update's new entities up front, because any record may refer to them. Returns the new
   * parent ids by child, in order. If there are any, it also returns the entities whose pose
   * changes.
   */
  #spawnNewEntities(
    records: readonly Wire[],
  ): { parentIds: Map<Entity, number>; posed: Set<Entity> } {
    const { world, channels, parents } = this.schema;
    const parentIds = new Map<Entity, number>();
    const posed = new Set<Entity>();
    readRecords(records, channels, (id, index, mask, values) => {
      if (id === 0) return;
      if (!this.#entities.has(id)) this.#mapId(id, world.spawn());
      const channel = channels[index];
      if (channel === parents) {
        parentIds.set(this.entityOf(id), mask === REMOVED ? 0 : values[0] as number);
      }
      // Records of parents come before all others.
      if (parentIds.size === 0 || mask === REMOVED || !this.#tracks[index].has(id)) return;
      if (this.#poses.changesPose(channel, mask)) posed.add(this.entityOf(id));
    });
    return { parentIds, posed };
  }

  #addToBundle(entity: Entity, part: Part): void {
    this.#bundles.set(entity, [...this.#bundles.get(entity) ?? [], part]);
  }

  #mapId(id: number, entity: Entity): void {
    this.#entities.set(id, entity);
    this.#ids.set(entity, id);
    this.#pairs.noteArrival();
    this.#entityFields.noteArrival(id);
  }

  #change(
    id: number,
    index: number,
    mask: number,
    values: readonly Wire[],
    { previous, tick }: Timing,
  ): void {
    const channel = this.schema.channels[index];
    const known = this.#tracks[index].get(id);
    const track = known ?? new Track(id, channel);
    const isInterpolated = known && mask & channel.interpolatedFields;
    if (isInterpolated) track.holdUntil(previous);
    copyMasked(values, track.values, mask);
    this.#pairs.noteChanged(track);
    if (isInterpolated) {
      track.addSample(tick);
      this.#moving.add(track);
    }
    if (!known) {
      this.#tracks[index].set(id, track);
      track.snapToLatest();
    }
    if (!this.#exists(id)) return;
    const entity = this.entityOf(id);
    if (this.#isLeftToPredictor(id, channel)) {
      return this.#write(track, track.values, mask & ~channel.interpolatedFields);
    }
    const isAdded = !known || channel.fields[0] === WHOLE || channel instanceof RelationChannel;
    if (isAdded && id !== 0 && channel.addRunsOnRemove?.(entity)) {
      return void this.#replaced.add(track);
    }
    if (known) return this.#write(track, values, mask & ~channel.interpolatedFields);
    const part = id === 0 ? undefined : channel.partOf?.(track.values, this);
    if (part) this.#addToBundle(entity, part);
    else channel.add(entity, track.values, this);
  }

  #write(track: Track, values: readonly Wire[], mask: number): void {
    const { id, channel } = track;
    mask &= ~this.predictedMask(track);
    if (mask === 0) return;
    const entity = this.entityOf(id);
    if (channel.isHeldBy(entity)) channel.write(entity, values, mask, this);
  }

  #exists(id: number): boolean {
    return id === 0 || this.schema.world.isAlive(this.entityOf(id));
  }

  #queueRemoval(id: number, index: number): void {
    const channel = this.schema.channels[index];
    this.#dropTrack(id, this.#tracks[index]);
    // Remove a resource now: it has no observers, and component observers must not see it.
    if (id === 0) channel.remove(NO_ENTITY);
    else this.#removed.set(id, [...this.#removed.get(id) ?? [], channel]);
  }

  #remove(id: number, removed: readonly Channel[]): void {
    const { world, channels } = this.schema;
    const entity = this.entityOf(id);
    for (const channel of removed) {
      if (!this.#isLeftToPredictor(id, channel)) channel.remove(entity);
    }
    if (!removed.some(({ columns }) => columns)) return;
    // Removing a prefab removes all its members, so add back those that the server kept.
    const kept = channels.flatMap((channel, index) => {
      const track = this.#tracks[index].get(id);
      const isLost = track && channel.columns && !channel.isHeldBy(entity) &&
        !this.#isLeftToPredictor(id, channel);
      return isLost ? [channel.partOf!(track.values, this)] : [];
    });
    if (kept.length > 0) world.add(entity, kept);
  }

  #dropTrack(id: number, table: Map<number, Track>): void {
    this.#moving.delete(table.get(id)!);
    this.#pairs.forget(table.get(id)!);
    table.delete(id);
  }

  #despawn(id: number): void {
    const entity = this.entityOf(id);
    this.schema.world.despawn(entity);
    this.#entities.delete(id);
    this.#ids.delete(entity);
    this.#reparenting.forget(entity);
    for (const table of this.#tracks) this.#dropTrack(id, table);
  }

  #emit([index, ...values]: Wire[]): void {
    const { serializer, predicted, entities = [] } = this.schema.events[index as number];
    const event = serializer.create(values, this) as Record<string, unknown>;
    const own = this.entityOf(this.ownId);
    const isOwn = own !== NO_ENTITY &&
      entities.some((field) => [event[field]].flat().includes(own));
    if (!(predicted && isOwn)) this.schema.world.emit(event);
  }
}

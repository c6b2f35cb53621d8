import type { Part } from "../../component/component.ts";
import { type Entity, NO_ENTITY } from "../../entity/entity.ts";
import { type Channel, fullMask, WHOLE } from "../protocol/channel.ts";
import { type Changes, copyMasked, readRecords, REMOVED } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Ids, Wire } from "../protocol/wire.ts";
import { Track } from "./track.ts";

/** A client's copy of the server's world: its own entity for each of the server's, kept up to date. */
export class Mirror implements Ids {
  /** The id of the character, whose predicted components are left to the predictor. */
  ownId = 0;
  readonly #entities = new Map<number, Entity>();
  readonly #ids = new Map<number, number>();
  /** For each channel, by id. */
  readonly #tracks: Map<number, Track>[];
  /** The components that the update being applied adds. */
  readonly #bundles = new Map<Entity, Part[]>();
  readonly #moving = new Set<Track>();
  readonly #predictedMasks: ReadonlyMap<Channel, number>;

  constructor(readonly schema: Schema) {
    this.#tracks = schema.channels.map(() => new Map());
    this.#predictedMasks = new Map(
      schema.channels.map((each) => [each, schema.predictedMask(each)]),
    );
  }

  readonly idOf = (entity: number): number => this.#ids.get(entity) ?? 0;
  readonly entityOf = (id: number): Entity => this.#entities.get(id) ?? NO_ENTITY;

  /** Despawns whatever the server's entities will stand in for, the game's own from `startup` too. */
  clear(): void {
    const { world, components } = this.schema;
    for (const channel of components) for (const entity of channel.holders()) world.despawn(entity);
    // An update that failed halfway leaves entities that have no components yet.
    for (const entity of this.#entities.values()) world.despawn(entity);
    for (const table of [this.#entities, this.#ids, this.#bundles, this.#moving, ...this.#tracks]) {
      table.clear();
    }
    this.ownId = 0;
  }

  /** Call it once the whole world has come: the game's own features may have inserted more. */
  removeUnsentResources(): void {
    const { channels, resources } = this.schema;
    for (const channel of resources) {
      if (!this.#tracks[channels.indexOf(channel)].has(0)) channel.remove(NO_ENTITY);
    }
  }

  /** Applies an update's changes. Interpolated fields follow later, in `moveTo`. */
  apply([gone, records, events]: Changes, tick: number, since: number): void {
    const { world, channels, parents } = this.schema;
    // Entities first, since any may refer to any other. And no new parent may make a cycle with an old.
    readRecords(records, channels, (id, index) => {
      if (id !== 0 && !this.#entities.has(id)) this.#adopt(id, world.spawn());
      else if (channels[index] === parents && world.isAlive(this.entityOf(id))) {
        parents.remove(this.entityOf(id));
      }
    });
    const stripped = new Set<number>();
    readRecords(records, channels, (id, index, mask, values) => {
      if (mask !== REMOVED) return this.#change(id, index, mask, values, tick, since);
      this.#remove(id, index);
      if (channels[index].columns) stripped.add(id);
    });
    for (const id of stripped) this.#restoreColumns(id);
    // Together, so that an observer sees the whole entity, as it does on a spawn.
    for (const [entity, bundle] of this.#bundles) world.add(entity, bundle);
    this.#bundles.clear();
    for (const event of events) this.#emit(event as Wire[]);
    for (const id of gone) this.#forget(id);
  }

  /** Shows the interpolated fields as they were at one of the server's ticks. */
  moveTo(tick: number): void {
    for (const track of this.#moving) {
      if (!track.moveTo(tick)) this.#moving.delete(track);
      this.#write(track, track.shown, track.channel.smooth);
    }
  }

  /** Undoes what the engine's movement and physics did here, since the server's has done it already. */
  reassertColumns(): void {
    this.schema.channels.forEach(({ columns }, index) => {
      if (columns?.length) { for (const track of this.#tracks[index].values()) this.#show(track); }
    });
  }

  /** Undoes whatever the client's own systems did to the predicted components of some entities. */
  reassert(entities: Iterable<Entity>): void {
    const { channels, predicted } = this.schema;
    for (const entity of entities) {
      for (const channel of predicted) {
        const track = this.#tracks[channels.indexOf(channel)]?.get(this.idOf(entity));
        if (track && channel.fields[0] !== WHOLE) this.#show(track);
      }
    }
  }

  #show(track: Track): void {
    const { channel } = track;
    this.#write(track, track.values, fullMask(channel) & ~channel.smooth);
    this.#write(track, track.shown, channel.smooth);
  }

  /** Removing a prefab takes all its members, of which the server may have kept some. */
  #restoreColumns(id: number): void {
    const entity = this.entityOf(id);
    if (!this.#isThere(id)) return;
    this.schema.channels.forEach((channel, index) => {
      const track = this.#tracks[index].get(id);
      if (!track || !channel.columns || channel.isHeldBy(entity)) return;
      this.#bundle(entity, channel.partOf!(track.values, this));
    });
  }

  #bundle(entity: Entity, part: Part): void {
    this.#bundles.set(entity, [...this.#bundles.get(entity) ?? [], part]);
  }

  #adopt(id: number, entity: Entity): void {
    this.#entities.set(id, entity);
    this.#ids.set(entity, id);
  }

  #change(
    id: number,
    index: number,
    mask: number,
    values: readonly Wire[],
    tick: number,
    since: number,
  ): void {
    const channel = this.schema.channels[index], known = this.#tracks[index].get(id);
    const track = known ?? new Track(id, channel), glides = known && mask & channel.smooth;
    if (glides) track.hold(tick - since);
    copyMasked(values, track.values, mask);
    if (glides) {
      track.mark(tick);
      this.#moving.add(track);
    }
    if (known && channel !== this.schema.parents) {
      return this.#write(track, values, mask & ~channel.smooth);
    }
    this.#tracks[index].set(id, track);
    track.settle();
    if (!this.#isThere(id)) return;
    const entity = this.entityOf(id),
      part = id === 0 ? undefined : channel.partOf?.(track.values, this);
    if (part) this.#bundle(entity, part);
    else channel.add(entity, track.values, this);
  }

  #write({ id, channel }: Track, values: readonly Wire[], mask: number): void {
    if (id === this.ownId) mask &= ~this.#predictedMasks.get(channel)!;
    if (mask === 0) return;
    const entity = this.entityOf(id);
    if (channel.isHeldBy(entity)) channel.write(entity, values, mask, this);
  }

  #isThere(id: number): boolean {
    return id === 0 || this.schema.world.isAlive(this.entityOf(id));
  }

  #remove(id: number, index: number): void {
    this.#dropTrack(id, this.#tracks[index]);
    if (this.#isThere(id)) this.schema.channels[index].remove(this.entityOf(id));
  }

  #dropTrack(id: number, table: Map<number, Track>): void {
    this.#moving.delete(table.get(id)!);
    table.delete(id);
  }

  #forget(id: number): void {
    const entity = this.entityOf(id);
    this.schema.world.despawn(entity);
    this.#entities.delete(id);
    this.#ids.delete(entity);
    for (const table of this.#tracks) this.#dropTrack(id, table);
  }

  #emit([index, ...values]: Wire[]): void {
    const { instances, predicted, entities = [] } = this.schema.events[index as number];
    const event = instances.make(values, this) as Record<string, unknown>,
      own = this.entityOf(this.ownId);
    const isOwn = own !== NO_ENTITY &&
      entities.some((field) => [event[field]].flat().includes(own));
    if (!(predicted && isOwn)) this.schema.world.emit(event);
  }
}

/**
 * A client's **share** is the part of the world that it gets, under a protocol with `interest` or
 * `to`. Public changes are encoded once and copied into each share. Parent links and private
 * components depend on what else the client has, so they are tracked for each client.
 *
 * @module
 */
import type { Entity } from "../../../ecs/entity/entity.ts";
import type { Schema } from "../../protocol/schema.ts";
import type { ClientView } from "../../protocol/stream.ts";
import type { Ids, Wire } from "../../protocol/wire.ts";
import { ARRAY, BYTE_STRING, ByteWriter, CLOSE_ARRAY, OPEN_ARRAY } from "../byte_writer.ts";
import { ChannelTracker } from "../channel_tracker.ts";
import { ParentTracker } from "../parent_tracker.ts";
import type { Publication, Publisher } from "../publisher.ts";
import { Catalog } from "./catalog.ts";
import { EntityBytes } from "./entity_bytes.ts";
import { EventRouter } from "./event_router.ts";
import { Nearby } from "./nearby.ts";
import { Holdings, Selection } from "./selection.ts";

/** What one client has been sent since its last welcome. */
export interface ClientShare {
  readonly holdings: Holdings;
  lastView: ClientView | undefined;
  readonly parents: ParentTracker;
  readonly privates: ChannelTracker;
}

/** The size of changes whose four lists are empty. */
const EMPTY_SIZE = 9;

/** Encodes the changes to each client's share. */
export class ShareEncoder {
  /** The ids as the client that was last encoded knows them. */
  readonly ids: Ids;
  /** Present if interest is by radius. */
  readonly nearby: Nearby | undefined;
  readonly #schema: Schema;
  readonly #publisher: Publisher;
  readonly #catalog: Catalog;
  readonly #selection: Selection;
  readonly #entityBytes: EntityBytes;
  readonly #events: EventRouter;
  readonly #output = new ByteWriter();
  readonly #section = new ByteWriter();
  #joinRecords: Wire[] | undefined;

  constructor(publisher: Publisher) {
    const schema = this.#schema = publisher.schema;
    const { interest } = schema.protocol;
    const catalog = this.#catalog = new Catalog(publisher);
    this.#publisher = publisher;
    this.nearby = typeof interest === "object" ? new Nearby(schema, interest, catalog) : undefined;
    this.ids = this.#selection = new Selection(schema, catalog, this.nearby);
    this.#entityBytes = new EntityBytes(catalog, publisher.tracker);
    this.#events = new EventRouter(schema, catalog, this.#selection, this.nearby);
  }

  /** An entity's id if the client that was last encoded has it and had it before, or else 0. */
  readonly keptIdOf = (entity: Entity): number => {
    const entry = this.#catalog.of(entity);
    return entry && this.#selection.has(entry) && this.#selection.had(entry) ? entry.id : 0;
  };

  openClient(): ClientShare {
    const { channels, privateIndexes, precisions } = this.#schema;
    return {
      holdings: new Holdings(),
      lastView: undefined,
      parents: new ParentTracker(this.#schema, this.ids, this.#publisher.parents),
      privates: new ChannelTracker(channels, { indexes: privateIndexes, precisions }),
    };
  }

  beginUpdate(publication: Publication): void {
    this.#catalog.update(publication);
    this.nearby?.update();
    this.#entityBytes.update(publication);
    this.#events.update(publication.events);
    this.#joinRecords = undefined;
  }

  /** Returns a client's `Changes`, which are valid until the next call, or `null` for none. */
  encode(share: ClientShare, view: ClientView, character: Entity): Uint8Array | null {
    const output = this.#output;
    const selection = this.#selection;
    const { lastView, holdings } = share;
    selection.choose(view, character, holdings);

    output.length = 0;
    output.head(ARRAY, 4);
    output.byte(OPEN_ARRAY);
    output.items(selection.removedIds);
    this.#nextList();
    this.#writeParents(share, selection.removedIds.length + selection.addedCount > 0);
    this.#entityBytes.writeRecords(holdings.held, selection, output);
    if (this.#schema.privateIndexes.length > 0) this.#writePrivateRecords(share);
    if (!lastView) output.items(this.#joinRecords ??= this.#publisher.joinRecords());
    this.#nextList();
    if (lastView) this.#events.write(view, lastView, output);
    this.#nextList();
    this.#writeSections(share);
    output.byte(CLOSE_ARRAY);
    share.lastView = view;
    return output.length > EMPTY_SIZE ? output.written() : null;
  }

  #nextList(): void {
    this.#output.byte(CLOSE_ARRAY);
    this.#output.byte(OPEN_ARRAY);
  }

  #writeParents({ holdings: { held }, parents }: ClientShare, hasSetChanged: boolean): void {
    if (parents.isUpToDate(hasSetChanged)) return;
    const children: Entity[] = [];
    for (let at = 0; at < held.count; at++) {
      const { hasParent, entity } = this.#catalog.entries[held.indexes[at]];
      if (hasParent) children.push(entity);
    }
    this.#output.items(parents.changes(children, hasSetChanged));
  }

  #writePrivateRecords({ holdings: { held }, privates }: ClientShare): void {
    const holders: Entity[][] = [];
    for (const index of this.#schema.privateIndexes) holders[index] = [];
    for (let at = 0; at < held.count; at++) {
      const entry = this.#catalog.entries[held.indexes[at]];
      for (const index of entry.privateIndexes) {
        if (this.#selection.mayHave(entry, index)) holders[index].push(entry.entity);
      }
    }
    this.#output.items(privates.changes(holders, this.ids));
  }

  #writeSections({ holdings: { held }, privates }: ClientShare): void {
    const output = this.#output;
    const section = this.#section;
    const { encoders } = this.#publisher.tracker;
    for (let index = 0; index < encoders.length; index++) {
      section.length = 0;
      if (encoders[index].count > 0) {
        this.#entityBytes.writeDeltas(index, held, this.#selection, section);
      }
      if (section.length === 0) continue;
      output.head(ARRAY, 2);
      output.item(encoders[index].channelIndex);
      output.head(BYTE_STRING, section.length);
      output.copy(section, 0, section.length);
    }
    if (privates.encoders.length > 0) output.items(privates.sections());
  }
}

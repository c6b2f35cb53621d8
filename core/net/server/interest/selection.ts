import { lowestBit } from "../../../ecs/entity/bitset.ts";
import { type Entity, NO_ENTITY } from "../../../ecs/entity/entity.ts";
import type { InterestFunction } from "../../protocol/protocol.ts";
import type { Schema } from "../../protocol/schema.ts";
import type { ClientView } from "../../protocol/stream.ts";
import type { Ids } from "../../protocol/wire.ts";
import { ask } from "./ask.ts";
import type { Catalog, Entry } from "./catalog.ts";
import type { Nearby } from "./nearby.ts";

/** A list of entries that keeps its storage when it is emptied. */
export class EntryList {
  readonly entries: Entry[] = [];
  count = 0;
}

/** Turns start again from here, so that they stay small integers. */
const LAST_TURN = 1 << 30;

/**
 * Chooses the entities that one client gets in one update. Clients take **turns**, and its answers
 * are about the client whose turn it is. As `Ids`, it gives 0 for an entity that was not chosen.
 */
export class Selection implements Ids {
  readonly #schema: Schema;
  readonly #catalog: Catalog;
  readonly #nearby: Nearby | undefined;
  /** A bit for each chosen entry, by index. */
  #chosen = new Int32Array(0);
  #turn = 0;
  #view!: ClientView;

  constructor(schema: Schema, catalog: Catalog, nearby: Nearby | undefined) {
    this.#schema = schema;
    this.#catalog = catalog;
    this.#nearby = nearby;
  }

  readonly idOf = (entity: number): number => {
    const entry = this.#catalog.of(entity as Entity);
    return entry && this.has(entry) ? entry.id : 0;
  };

  readonly entityOf = (id: number): number => {
    const entry = this.#catalog.withId(id);
    return entry && this.has(entry) ? entry.entity : NO_ENTITY;
  };

  /** Whether the client had an entry before this update. */
  had(entry: Entry): boolean {
    return entry.hadTurn === this.#turn;
  }

  has(entry: Entry): boolean {
    return entry.hasTurn === this.#turn;
  }

  /** Starts a client's turn. It lists the chosen entries in `into`, by ascending id. */
  choose(view: ClientView, character: Entity, previous: EntryList, into: EntryList): void {
    const { entries } = this.#catalog;
    const { interest } = this.#schema.protocol;
    if (this.#turn === LAST_TURN) {
      for (const entry of entries) entry.hadTurn = entry.hasTurn = this.#turn = 0;
    }
    const turn = ++this.#turn;
    this.#view = view;
    if (32 * this.#chosen.length < entries.length) {
      this.#chosen = new Int32Array((entries.length >> 4) + 1);
    }
    for (let at = 0; at < previous.count; at++) previous.entries[at].hadTurn = turn;
    this.#mark(entries[0]);
    this.#addOwn(view.player ?? NO_ENTITY);
    this.#addOwn(character);
    if (this.#nearby) this.#nearby.select(view.position, this);
    else if (typeof interest === "function") this.#addAccepted(interest);
    else for (const entry of entries) this.add(entry);
    this.#list(into);
  }

  /** Chooses an entry with its ancestors, unless the client may have no component of one of them. */
  add(entry: Entry): void {
    if (entry.isPublic && !entry.parent) return this.#mark(entry);
    let next: Entry | undefined = entry;
    for (; next && !this.has(next); next = next.parent) if (!this.#hasAnyFor(next)) return;
    for (next = entry; next && !this.has(next); next = next.parent) this.#mark(next);
  }

  /** Whether the client may have an entry's component of a private channel. */
  mayHave(entry: Entry, channelIndex: number): boolean {
    const to = this.#schema.recipients[channelIndex]!;
    if (to === "player") return entry.owner === this.#view.player;
    const name = this.#schema.recipientNames[channelIndex];
    return ask(this.#schema, name, to, this.#view, entry.entity);
  }

  /** Whether the interest would cover a living entity that is not replicated. */
  covers(entity: Entity): boolean {
    const { interest } = this.#schema.protocol;
    if (typeof interest === "function") return this.#accepts(interest, entity);
    const position = this.#nearby?.positionOf(entity);
    return !position || this.#nearby!.isWithinRadius(this.#view.position, position);
  }

  #accepts(interest: InterestFunction, entity: Entity): boolean {
    return ask(this.#schema, "the interest function", interest, this.#view, entity);
  }

  #hasAnyFor(entry: Entry): boolean {
    if (entry.isPublic) return true;
    for (const index of entry.privateIndexes) if (this.mayHave(entry, index)) return true;
    return false;
  }

  #addOwn(entity: Entity): void {
    for (let entry = this.#catalog.of(entity); entry; entry = entry.parent) {
      if (this.#hasAnyFor(entry)) this.#mark(entry);
    }
  }

  /** The function's refusal of a parent also hides its descendants. */
  #addAccepted(interest: InterestFunction): void {
    const { entries, children } = this.#catalog;
    for (const entry of entries) {
      if (entry.parent || this.has(entry)) continue;
      if (this.#accepts(interest, entry.entity)) this.add(entry);
    }
    for (const child of children) {
      if (!this.has(child.parent!) || this.has(child)) continue;
      if (this.#accepts(interest, child.entity)) this.add(child);
    }
  }

  #mark(entry: Entry): void {
    entry.hasTurn = this.#turn;
    this.#chosen[entry.index >> 5] |= 1 << entry.index;
  }

  #list(into: EntryList): void {
    const { entries } = this.#catalog;
    const chosen = this.#chosen;
    const list = into.entries;
    let count = 0;
    for (let word = 0; word << 5 < entries.length; word++) {
      for (let bits = chosen[word]; bits !== 0; bits &= bits - 1) {
        list[count++] = entries[word << 5 | lowestBit(bits)];
      }
      chosen[word] = 0;
    }
    into.count = count;
  }
}

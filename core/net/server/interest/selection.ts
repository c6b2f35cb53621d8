import { lowestBit } from "../../../ecs/entity/bitset.ts";
import { type Entity, NO_ENTITY } from "../../../ecs/entity/entity.ts";
import type { InterestFunction } from "../../protocol/protocol.ts";
import type { Schema } from "../../protocol/schema.ts";
import type { ClientView } from "../../protocol/stream.ts";
import type { Ids } from "../../protocol/wire.ts";
import { Candidates } from "./anchors.ts";
import { ask } from "./ask.ts";
import type { Catalog, Entry } from "./catalog.ts";
import { IndexList } from "./index_list.ts";
import type { Nearby } from "./nearby.ts";

/** What `Selection` remembers about one client. It needs a turn in every update. */
export class Holdings {
  /** The entries that the client has, in ascending order. */
  held = new IndexList();
  readonly candidates = new Candidates();
}

/** Turns start again from here, so that they stay small integers. */
const LAST_TURN = 1 << 30;

/**
 * Chooses the entities that one client gets in one update. Clients take **turns**, and its answers
 * are about the client whose turn it is. As `Ids`, it gives 0 for an entity that was not chosen.
 */
export class Selection implements Ids {
  /** The ids of the entries that the client has lost, in ascending order. */
  readonly removedIds: number[] = [];
  /** How many entries the client has gained. */
  addedCount = 0;
  /** By entry index, the last turn in which the client had it. Only this class writes to it. */
  hadTurns = new Int32Array(0);
  turn = 0;
  /** By entry index, the last turn in which it was chosen. */
  #hasTurns = new Int32Array(0);
  readonly #schema: Schema;
  readonly #catalog: Catalog;
  readonly #nearby: Nearby | undefined;
  #chosen = new IndexList();
  /** Whether `#chosen` is known to be in ascending order. */
  #isSorted = true;
  /** For sorting, a bit for each entry index. */
  #bits = new Int32Array(0);
  readonly #leaders = new IndexList();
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
    return (entry.index < 0 ? entry.hadTurn : this.hadTurns[entry.index]) === this.turn;
  }

  has({ index }: Entry): boolean {
    return index >= 0 && this.#hasTurns[index] === this.turn;
  }

  /** Starts a client's turn, and replaces `holdings.held` with the chosen entries. */
  choose(view: ClientView, character: Entity, holdings: Holdings): void {
    const { entries } = this.#catalog;
    const { interest } = this.#schema.protocol;
    const previous = holdings.held;
    this.#beginTurn(view, previous);
    this.#mark(entries[0]);
    if (this.#nearby) this.#addLoneLeaders(this.#nearby, holdings.candidates);
    this.#addOwn(view.player ?? NO_ENTITY);
    if (character !== view.player) this.#addOwn(character);
    if (this.#nearby) this.#addGroups(this.#nearby);
    else if (typeof interest === "function") this.#addAccepted(interest);
    else for (const entry of entries) this.#add(entry);
    if (!this.#isSorted) this.#sort();
    this.#listRemoved(previous);
    holdings.held = this.#chosen;
    this.#chosen = previous;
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

  #beginTurn(view: ClientView, { indexes, count }: IndexList): void {
    const { entries, previousEntries } = this.#catalog;
    if (this.turn === LAST_TURN) this.#reset(entries.length);
    if (entries.length > this.hadTurns.length) this.#reset(2 * entries.length);
    const { hadTurns } = this;
    const turn = ++this.turn;
    this.#view = view;
    this.#chosen.count = this.addedCount = 0;
    this.#isSorted = true;
    if (previousEntries === entries) {
      for (let at = 0; at < count; at++) hadTurns[indexes[at]] = turn;
      return;
    }
    for (let at = 0; at < count; at++) {
      const entry = previousEntries[indexes[at]];
      if (entry.index < 0) entry.hadTurn = turn;
      else hadTurns[entry.index] = turn;
    }
  }

  #reset(capacity: number): void {
    for (const entry of this.#catalog.previousEntries) entry.hadTurn = 0;
    this.turn = 0;
    this.hadTurns = new Int32Array(capacity);
    this.#hasTurns = new Int32Array(capacity);
    this.#bits = new Int32Array((capacity >> 5) + 1);
  }

  /** Chooses the leaders in range that stand alone, and leaves the others in `#leaders`. */
  #addLoneLeaders(nearby: Nearby, candidates: Candidates): void {
    const { hadTurns, turn } = this;
    const hasTurns = this.#hasTurns;
    nearby.findLeaders(this.#view.position, candidates, hadTurns, turn, this.#leaders);
    const { standsAlone } = nearby;
    const { indexes, count } = this.#leaders;
    let chosenCount = this.#chosen.count;
    const chosen = this.#chosen.reserve(chosenCount + count);
    let otherCount = 0;
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      if (standsAlone[index] === 0) indexes[otherCount++] = index;
      else {
        chosen[chosenCount++] = index;
        hasTurns[index] = turn;
        if (hadTurns[index] !== turn) this.addedCount++;
      }
    }
    this.#chosen.count = chosenCount;
    this.#leaders.count = otherCount;
  }

  /** Chooses the groups of `#leaders`, and the entries that have no position. */
  #addGroups({ everywhere }: Nearby): void {
    const { indexes, count } = this.#leaders;
    for (const entry of everywhere) this.#add(entry);
    for (let at = 0; at < count; at++) {
      let entry: Entry | undefined = this.#catalog.entries[indexes[at]];
      for (; entry; entry = entry.nextInGroup) this.#add(entry);
    }
  }

  /** Chooses an entry with its ancestors, unless the client may have no component of one of them. */
  #add(entry: Entry): void {
    if (entry.isPublic && !entry.parent) return this.#mark(entry);
    let next: Entry | undefined = entry;
    for (; next && !this.has(next); next = next.parent) if (!this.#hasAnyFor(next)) return;
    for (next = entry; next && !this.has(next); next = next.parent) this.#mark(next);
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
      if (this.#accepts(interest, entry.entity)) this.#add(entry);
    }
    for (const child of children) {
      if (!this.has(child.parent!) || this.has(child)) continue;
      if (this.#accepts(interest, child.entity)) this.#add(child);
    }
  }

  #mark({ index }: Entry): void {
    const chosen = this.#chosen;
    if (this.#hasTurns[index] === this.turn) return;
    this.#hasTurns[index] = this.turn;
    if (this.hadTurns[index] !== this.turn) this.addedCount++;
    if (chosen.count > 0 && index < chosen.indexes[chosen.count - 1]) this.#isSorted = false;
    chosen.push(index);
  }

  #sort(): void {
    const { indexes, count } = this.#chosen;
    const words = this.#bits;
    for (let at = 0; at < count; at++) words[indexes[at] >> 5] |= 1 << indexes[at];
    for (let word = 0, at = 0; at < count; word++) {
      for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
        indexes[at++] = word << 5 | lowestBit(bits);
      }
      words[word] = 0;
    }
  }

  #listRemoved({ indexes, count }: IndexList): void {
    const { removedIds } = this;
    const removedCount = count + this.addedCount - this.#chosen.count;
    if (removedIds.length > 0) removedIds.length = 0;
    for (let at = 0; removedIds.length < removedCount; at++) {
      const entry = this.#catalog.previousEntries[indexes[at]];
      if (!this.has(entry)) removedIds.push(entry.id);
    }
  }
}

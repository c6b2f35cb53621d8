import { type Entity, NO_ENTITY } from "../../../ecs/entity/entity.ts";
import { attempt, show } from "../../../errors/checks.ts";
import type { Vec3 } from "../../../math/vec3.ts";
import type { EventChannel, Schema } from "../../protocol/schema.ts";
import type { ClientView } from "../../protocol/stream.ts";
import { ByteWriter } from "../byte_writer.ts";
import type { PublishedEvent } from "../publisher.ts";
import { ask } from "./ask.ts";
import type { Catalog, Entry } from "./catalog.ts";
import type { Nearby } from "./nearby.ts";
import type { Selection } from "./selection.ts";

/**
 * Says whether the client whose turn it is gets an event. The event happened between `lastView` and
 * `view`, so both count: a player that was just killed, or moved away, still learns why.
 */
type Filter = (view: ClientView, lastView: ClientView) => boolean;

interface RoutedEvent {
  readonly isFor: Filter;
  /** Where it is in the encoded bytes. */
  readonly start: number;
  readonly end: number;
}

/** Encodes each of an update's events once, and decides which clients get it. */
export class EventRouter {
  readonly #bytes = new ByteWriter();
  #events: RoutedEvent[] = [];

  constructor(
    readonly schema: Schema,
    readonly catalog: Catalog,
    readonly selection: Selection,
    readonly nearby: Nearby | undefined,
  ) {}

  /** Call it after updating the catalog. */
  update(events: readonly PublishedEvent[]): void {
    const bytes = this.#bytes;
    bytes.length = 0;
    this.#events = events.map(({ event, channel, wire }) => {
      const start = bytes.length;
      bytes.item(wire);
      return { isFor: this.#filterOf(event, channel), start, end: bytes.length };
    });
  }

  /** Appends the events for the client whose turn it is.  */
  write(view: ClientView, lastView: ClientView, into: ByteWriter): void {
    for (const { isFor, start, end } of this.#events) {
      if (isFor(view, lastView)) into.copy(this.#bytes, start, end);
    }
  }

  #filterOf(event: object, channel: EventChannel): Filter {
    const { to, type, position, entities = [] } = channel;
    if (typeof to === "function") {
      const name = `the function "to" of ${type.name}`;
      return (view) => ask(this.schema, name, to, view, event as never);
    }
    const fields = event as Record<string, unknown>;
    const named = entities.map((field) => fields[field]).flat(Infinity)
      .filter((value) => typeof value === "number" && value !== NO_ENTITY) as Entity[];
    if (to === "player") {
      return "seat" in event ? ({ guest }) => guest.seat === event.seat : this.#ownersFilter(named);
    }
    if (position && this.nearby) {
      const point = attempt(
        `locate the event ${type.name}`,
        () => pointOf(position(event as never)),
      );
      const isNear = (view: ClientView): boolean =>
        this.nearby!.isWithinRadius(view.position, point);
      return (view, lastView) => isNear(view) || isNear(lastView);
    }
    return this.#witnessesFilter(named);
  }

  #ownersFilter(named: readonly Entity[]): Filter {
    const { catalog, schema: { world, playerStore } } = this;
    const owners = named.map((entity) =>
      playerStore && world.isAlive(entity) ? catalog.ownerOf(entity) : catalog.recent(entity)?.owner
    ).filter(Boolean);
    // A player that has just been despawned still gets the events that name it.
    return ({ player }, { player: lastPlayer }) =>
      owners.includes(player) || (owners.includes(lastPlayer) && !world.isAlive(lastPlayer!));
  }

  #witnessesFilter(named: readonly Entity[]): Filter {
    const { catalog, selection, schema: { world, protocol } } = this;
    const entries = named.flatMap((entity) => catalog.recent(entity) ?? []);
    if (entries.length > 0) {
      return (view, lastView) => entries.every((entry) => this.#isSeen(entry, view, lastView));
    }
    if (named.length === 0 || !protocol.interest) return () => true;
    const living = named.filter((entity) => world.isAlive(entity));
    return () => living.length > 0 && living.every((entity) => selection.covers(entity));
  }

  #isSeen(entry: Entry, view: ClientView, lastView: ClientView): boolean {
    const { selection, nearby } = this;
    if (selection.has(entry)) return true;
    if (!selection.had(entry)) return false;
    if (entry.index < 0) return true;
    // It has just left the client's interest. That counts only if the cause was the player.
    if (!entry.isPublic) return false;
    return nearby?.isWithinOuterRadius(lastView.position, entry) ?? view.player !== lastView.player;
  }
}

function pointOf(value: unknown): Vec3 {
  const list = (value ?? []) as ArrayLike<unknown>;
  const point = [list[0], list[1], list[2]];
  if (point.every((each) => typeof each === "number")) return point as Vec3;
  throw new TypeError(`its position function must return [x, y, z], but returned ${show(value)}`);
}

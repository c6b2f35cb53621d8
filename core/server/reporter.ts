/** Logs and counts what happens to clients and rooms. */
import { ServerReasons } from "../net/protocol/reasons.ts";
import type { Address } from "./addresses.ts";
import { Log, quote } from "./log.ts";
import type { RoomGuest } from "./options.ts";
import type { Settings } from "./settings.ts";

const CAUSES = new Map<string, string>(
  Object.entries(ServerReasons).map(([cause, reason]) => [reason, cause]),
);

export class Reporter {
  readonly log: Log;
  /** By the name of the cause. A reason's own text may come from a client, and so is unbounded. */
  readonly refusals = new Map<string, number>();
  joins = 0;
  leaves = 0;
  roomFailures = 0;
  readonly #namesRooms: boolean;

  constructor(settings: Settings) {
    this.log = new Log(settings.log);
    this.#namesRooms = settings.rooms > 1;
  }

  inRoom(room: string): string {
    return this.#namesRooms ? ` in room ${quote(room)}` : "";
  }

  joined(guest: RoomGuest, address: Address): void {
    this.joins++;
    this.log.write(`${labelOf(guest)} joined${this.inRoom(guest.room)} from ${address.text}`);
  }

  renamed(guest: RoomGuest): void {
    this.log.write(`${labelOf(guest)} has a new name${this.inRoom(guest.room)}`);
  }

  left(guest: RoomGuest, reason: string): void {
    this.leaves++;
    this.log.write(`${labelOf(guest)} is gone${this.inRoom(guest.room)}: ${reason}`);
  }

  refused(address: Address, reason: string, detail?: string, error?: unknown): void {
    this.#countRefusal(CAUSES.get(reason) ?? "other");
    this.log.writeError(`Refused ${address.text}: ${reason}${detail ? ` (${detail})` : ""}`, error);
  }

  /** A browser hides the 403 from its page, so the server logs it: once, since pages retry. */
  refusedOrigin(origin: string): void {
    this.#countRefusal("origin");
    const line = `Refused a page from ${
      quote(origin)
    }. To let it join, name its site with --origin`;
    this.log.writeLimited(line, 1);
  }

  #countRefusal(cause: string): void {
    this.refusals.set(cause, (this.refusals.get(cause) ?? 0) + 1);
  }
}

function labelOf({ seat, name }: RoomGuest): string {
  return `Seat ${seat} ${quote(name.replace(/\p{Cc}+/gu, " ").trim())}`;
}

/** One running game, with its clients and its part of the store. */
import { messageOf, show } from "../errors/checks.ts";
import { runAll } from "../errors/run_all.ts";
import type { Game } from "../game/game.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import { NetServer } from "../net/server/net_server.ts";
import type { Guest } from "../net/server/options.ts";
import { isAccident } from "./accidents.ts";
import { type AddressCounts, limitFor } from "./address_limits.ts";
import type { Address } from "./addresses.ts";
import type { ClientSocket } from "./client_socket.ts";
import type { HookEvents, Identity, RoomGuest } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { netLimitsOf, type Settings } from "./settings.ts";
import type { StoredRoom } from "./store/mod.ts";

const CRASHED = "the server or the room crashed";
/** What a client is told in place of an error that is not meant for it. */
const SERVER_ERROR = "the server had an error";
/** A slowed game may need several frames for one step, and a paused one never runs it. */
const MAX_FRAMES_PER_STEP = 100;

/** What the rooms of a server share. */
export interface RoomContext {
  readonly settings: Settings;
  readonly reporter: Reporter;
  readonly seatCounts: AddressCounts;
}

interface Occupant {
  readonly guest: RoomGuest;
  readonly address: Address;
}

export class Room {
  /** Wall seconds since a seat was last occupied or asked for. */
  emptySeconds = 0;
  runningSeconds = 0;
  readonly #context: RoomContext;
  readonly #stored: StoredRoom;
  readonly #server: NetServer;
  /** The seats whose `onJoin` events were sent to the game, and whose `onLeave` events were not. */
  readonly #occupants = new Map<number, Occupant>();
  readonly #sockets = new Set<ClientSocket>();
  /** The address of the client that is being given a seat. */
  #joiningAddress: Address | undefined;
  #isAbandoned = false;
  #isInSystems = false;

  constructor(
    readonly name: string,
    readonly game: Game,
    stored: StoredRoom,
    context: RoomContext,
  ) {
    const { protocol, players, sendEvery, limits, onRename, onCommand } = context.settings;
    this.#context = context;
    this.#stored = stored;
    // Watchers, such as the one that sends updates, run after the systems.
    game.watch(() => void (this.#isInSystems = false));
    this.#server = new NetServer(game, protocol, {
      ...netLimitsOf(limits),
      maxClients: players,
      sendEvery,
      // Each join has already waited for its turn.
      maxJoinRate: Number.MAX_SAFE_INTEGER,
      onJoin: (guest) => this.#join(guest),
      onLeave: ({ seat }, reason) => this.#leave(seat, reason),
      onRename: onRename && ((guest) => this.#rename(guest)),
      onCommand: onCommand &&
        ((guest, data) => this.#call("onCommand", guest, (guest) => onCommand(guest, data))),
      onRefuse: (reason, socket) => {
        if (!this.#isAbandoned) context.reporter.refused((socket as ClientSocket).address, reason);
      },
    });
  }

  get seatCount(): number {
    return this.#occupants.size;
  }

  /** Whether a frame began and its systems did not finish, which a replay would repeat. */
  get isInSystems(): boolean {
    return this.#isInSystems;
  }

  /**
   * Frees the seats that were occupied in a crash. Call it before anyone joins. `isLogged` says that
   * this server logged them as gone when the room failed.
   */
  recover(isLogged: boolean): void {
    const { abandonedSeats } = this.#stored;
    if (abandonedSeats.length === 0) return;
    // The last join may not have had its step, and rules cannot order events within one.
    this.#step();
    for (const { seat, playerId, name } of abandonedSeats) {
      const guest = { seat, playerId, name, room: this.name };
      if (!isLogged) this.#context.reporter.left(guest, CRASHED);
      this.#sendLeave(guest, CRASHED);
    }
    this.#storeSeats();
    this.#step();
  }

  accept(socket: ClientSocket, identity: Identity | undefined): void {
    this.#sockets.add(socket);
    socket.closed.then(() => this.#sockets.delete(socket));
    const admit = (isNewSeat: boolean): string | undefined => {
      this.#joiningAddress = socket.address;
      return isNewSeat ? this.#makeRoomFor(socket.address) : undefined;
    };
    this.#server.accept(socket, { playerId: identity?.playerId, name: identity?.name, admit });
  }

  frame(seconds: number): void {
    this.#isInSystems = true;
    this.game.frame(seconds);
    this.runningSeconds += seconds;
    this.emptySeconds = this.#occupants.size === 0 ? this.emptySeconds + seconds : 0;
  }

  /** Ends every connection, and lets the rules see every seat freed. */
  dismissGuests(): void {
    if (this.#occupants.size > 0) this.#step();
    this.#server.close();
    this.#step();
  }

  save(): void {
    this.#stored.close();
  }

  /** Tells the clients why the room ends, and nothing that the store has not committed. */
  disconnect(reason: string): void {
    this.#isAbandoned = true;
    for (const socket of this.#sockets) socket.abort(reason, true);
    for (const seat of [...this.#occupants.keys()]) this.#leave(seat, reason);
  }

  /** Stores nothing more, and returns a recording of what the game ran. */
  abandon(): Uint8Array {
    return this.#stored.abandon();
  }

  dispose(): void {
    runAll([() => this.game.dispose(), () => this.#server.close()]);
  }

  /** An address at its limit gives up a seat that is only reserved. Otherwise it is refused. */
  #makeRoomFor(address: Address): string | undefined {
    const { settings, seatCounts } = this.#context;
    const limit = limitFor(address, settings, "maxSeatsPerAddress");
    for (const { seat, isConnected } of this.#server.guests) {
      if (seatCounts.of(address) < limit) break;
      if (isConnected || this.#occupants.get(seat)?.address.group !== address.group) continue;
      this.#server.kick(seat, ServerReasons.connectionLost);
    }
    return seatCounts.of(address) < limit ? undefined : ServerReasons.tooManyFromAddress;
  }

  #join(netGuest: Guest): void {
    const { settings, reporter, seatCounts } = this.#context;
    const guest = this.#guestOf(netGuest);
    const address = this.#joiningAddress!;
    try {
      this.#call("onJoin", guest, settings.onJoin);
    } catch (error) {
      reporter.refused(address, messageOf(error));
      throw error;
    }
    // `NetServer` calls this again after a load or a rewind.
    if (this.#occupants.has(guest.seat)) return;
    this.#occupants.set(guest.seat, { guest, address });
    this.emptySeconds = 0;
    seatCounts.add(address, 1);
    this.#storeSeats();
    reporter.joined(guest, address);
  }

  #rename(netGuest: Guest): void {
    const { settings, reporter } = this.#context;
    const guest = this.#guestOf(netGuest);
    this.#call("onRename", guest, settings.onRename);
    this.#occupants.set(guest.seat, { ...this.#occupants.get(guest.seat)!, guest });
    this.#storeSeats();
    reporter.renamed(guest);
  }

  #leave(seat: number, reason: string): void {
    const occupant = this.#occupants.get(seat);
    if (!occupant) return;
    this.#occupants.delete(seat);
    this.#context.seatCounts.add(occupant.address, -1);
    this.#context.reporter.left(occupant.guest, reason);
    // The rules of an abandoned game learn of the leave when the room starts again.
    if (this.#isAbandoned) return;
    this.#sendLeave(occupant.guest, reason);
    this.#storeSeats();
  }

  /** A hook that throws must not fail the room, which would call it again on every recovery. */
  #sendLeave(guest: RoomGuest, reason: string): void {
    try {
      this.#send("onLeave", this.#context.settings.onLeave?.(guest, reason));
    } catch (error) {
      this.#logHookError("onLeave", guest, error);
    }
  }

  /** Calls a hook whose client is told the message of what this throws. */
  #call(
    name: string,
    guest: Omit<RoomGuest, "room">,
    hook: ((guest: RoomGuest) => HookEvents) | undefined,
  ): void {
    try {
      this.#send(name, hook?.(this.#guestOf(guest)));
    } catch (error) {
      if (!isAccident(error)) throw error;
      this.#logHookError(name, guest, error);
      throw new Error(SERVER_ERROR, { cause: error });
    }
  }

  #logHookError(hook: string, { seat }: Pick<Guest, "seat">, error: unknown): void {
    const { reporter } = this.#context;
    const place = `seat ${seat}${reporter.inRoom(this.name)}`;
    reporter.log.writeError(`${hook} threw for ${place}: ${messageOf(error)}`, error);
  }

  #send(hook: string, result: HookEvents): void {
    const events: readonly unknown[] = Array.isArray(result) ? result : [result ?? []].flat();
    for (const event of events) {
      const isInstance = typeof event === "object" && event !== null && !Array.isArray(event) &&
        event.constructor !== Object;
      if (isInstance && !(event instanceof Promise)) continue;
      // Its rejection would otherwise end the process.
      if (event instanceof Promise) event.catch(() => {});
      throw new TypeError(`${hook} must return events or nothing, but returned ${show(event)}`);
    }
    for (const event of events) this.game.send(event as object);
  }

  #storeSeats(): void {
    const guests = [...this.#occupants.values()].map(({ guest }) => guest);
    this.#stored.setSeats(guests.map(({ seat, playerId, name }) => ({ seat, playerId, name })));
  }

  #guestOf({ seat, playerId, name }: Omit<RoomGuest, "room">): RoomGuest {
    return { seat, playerId, name, room: this.name };
  }

  #step(): void {
    const { world } = this.game;
    const { tick } = world;
    for (let count = 0; count < MAX_FRAMES_PER_STEP && world.tick === tick; count++) {
      this.#isInSystems = true;
      this.game.step();
    }
  }
}

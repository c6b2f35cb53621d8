import type { GameUpdate } from "../../game/audience.ts";
import type { Game } from "../../game/game.ts";
import type { Watcher } from "../../world/runtime.ts";
import { type ClientMessage, COMMAND, HELLO, INPUT, WIRE_VERSION } from "../protocol/messages.ts";
import type { Protocol } from "../protocol/protocol.ts";
import { Schema } from "../protocol/schema.ts";
import type { Transport } from "../transport/transport.ts";
import { Connection, type ConnectionOwner } from "./connection.ts";
import { type Guest, type NetServerOptions, type Settings, settingsOf } from "./options.ts";
import { Publisher } from "./publisher.ts";
import { type Round, Seated } from "./seated.ts";

/**
 * Shares a game with clients. The host goes on driving the game, as with `runRealTime`: their input is
 * fed to each step, and updates go out after a frame. No message from a client can make it throw.
 */
export class NetServer {
  readonly #game: Game;
  readonly #settings: Settings;
  readonly #owner: ConnectionOwner;
  /** Each connection, with its seat once it has one. */
  readonly #connections = new Map<Connection, Seated | undefined>();
  readonly #seats = new Map<number, Seated>();
  /** Those who left before a step had seen them join. */
  readonly #leaving = new Map<Seated, string>();
  readonly #watcher: Watcher = { beforeLatch: () => this.#feedInput() };
  readonly #stopWatching: () => void;
  #publisher: Publisher;
  #lastTick: number;
  #isClosed = false;

  /** Throws if the protocol does not fit the game. */
  constructor(game: Game, protocol: Protocol, options: NetServerOptions = {}) {
    const action = "start a server", schema = Schema.of(action, game, protocol);
    this.#game = game;
    this.#settings = settingsOf(action, options, game.world.clock.fixedDelta);
    this.#publisher = new Publisher(schema);
    this.#lastTick = game.world.tick;
    this.#owner = {
      settings: this.#settings,
      actionCount: schema.actions.reduce((sum, { names }) => sum + names.length, 0),
      onMessage: (connection, message) => this.#obey(connection, message),
      onEnd: (connection, reason, mayRejoin) => this.#forget(connection, reason, mayRejoin),
    };
    schema.watchFirst(this.#watcher);
    this.#stopWatching = game.watch((update) => this.#afterFrame(update));
  }

  /** Everyone who has a seat, in the order that they joined. */
  get guests(): readonly Guest[] {
    return [...this.#seats.values()];
  }

  /** Takes a new connection. Its client gets a seat once it has said hello. */
  accept(transport: Transport): void {
    const connection = new Connection(transport, this.#owner);
    if (this.#isClosed) return connection.end("the server has stopped", true);
    const strangers = [...this.#connections].filter(([, seated]) => !seated);
    // The oldest goes, so that those who never speak cannot keep others out.
    if (strangers.length > this.#settings.maxClients) strangers[0][0].end("it said no hello", true);
    this.#connections.set(connection, undefined);
  }

  /** Takes a seat from its client, who is told why and does not rejoin by itself. */
  kick(seat: number, reason = "it was removed"): void {
    const seated = this.#seats.get(seat);
    if (seated?.connection) seated.connection.end(reason, false);
    else if (seated) this.#free(seated, reason);
  }

  /** Ends every connection, and leaves the game running. Clients keep trying to join again. */
  close(): void {
    this.#isClosed = true;
    this.#stopWatching();
    this.#publisher.schema.runtime.watchers.delete(this.#watcher);
    for (const connection of [...this.#connections.keys()]) {
      connection.end("the server has stopped", true);
    }
    for (const seated of [...this.#seats.values(), ...this.#leaving.keys()]) {
      this.#free(seated, seated.reason);
    }
  }

  #obey(connection: Connection, message: ClientMessage): void {
    const seated = this.#connections.get(connection);
    if ((message[0] === HELLO) !== (seated === undefined)) throw new Error("it spoke out of turn");
    if (message[0] === HELLO) this.#greet(connection, message);
    else if (message[0] === INPUT) {
      connection.confirm(message[2]);
      seated!.input.add(message[1], message[3]);
    } else if (message[0] === COMMAND) {
      if (!this.#settings.onCommand) throw new Error("the server takes no commands");
      this.#settings.onCommand(seated!, message[1]);
    } else connection.end("it left", false);
  }

  #greet(connection: Connection, hello: Extract<ClientMessage, { 0: typeof HELLO }>): void {
    const [, version, fingerprint, name, token, tick] = hello, { schema } = this.#publisher;
    if (version !== WIRE_VERSION) {
      return connection.end(
        `it speaks version ${version} of Basalt's messages, and the server ${WIRE_VERSION}`,
        false,
      );
    }
    if (fingerprint !== schema.fingerprint) {
      return connection.end("its game differs from the server's", false, schema.lines);
    }
    const returning = [...this.#seats.values()].find((seated) => seated.token === token);
    const seated = returning ?? this.#newSeat(name);
    if (!seated) return connection.end("the server is full", false);
    if (seated.connection) {
      this.#connections.set(seated.connection, undefined);
      seated.connection.end("it joined again from elsewhere", false);
    }
    this.#connections.set(connection, seated);
    seated.attach(connection, tick, schema.world.clock.fixedDelta);
    if (!returning) this.#join(seated);
  }

  /** A seat that is only being kept gives way, if there is no other. */
  #newSeat(name: string): Seated | undefined {
    const taken = (): number[] =>
      [...this.#seats.values(), ...this.#leaving.keys()].map(({ seat }) => seat);
    if (taken().length >= this.#settings.maxClients) {
      const [absent] = [...this.#seats.values()].filter(({ isConnected }) => !isConnected)
        .sort((one, other) => other.idleSeconds - one.idleSeconds);
      if (absent) this.#free(absent, absent.reason);
    }
    const numbers = new Set(taken());
    if (numbers.size >= this.#settings.maxClients) return undefined;
    let seat = 1;
    while (numbers.has(seat)) seat++;
    this.#seats.set(seat, new Seated(seat, name));
    return this.#seats.get(seat);
  }

  #forget(connection: Connection, reason: string, mayRejoin: boolean): void {
    const seated = this.#connections.get(connection);
    this.#connections.delete(connection);
    seated?.detach(this.#publisher.schema, reason);
    if (seated && !mayRejoin) this.#free(seated, reason);
  }

  #join(seated: Seated): void {
    seated.joinedAt = this.#game.world.tick;
    this.#settings.onJoin?.(seated);
  }

  #free(seated: Seated, reason: string): void {
    this.#seats.delete(seated.seat);
    this.#leaving.delete(seated);
    if (this.#game.disposed) return;
    // Rules cannot tell the order of two kinds of event within one step.
    if (seated.joinedAt === this.#game.world.tick && !this.#isClosed) {
      this.#leaving.set(seated, reason);
    } else this.#settings.onLeave?.(seated, reason);
  }

  #feedInput(): void {
    for (const seated of this.#seats.values()) {
      if (seated.connection) seated.input.feed(seated.seatsIn(this.#publisher.schema));
    }
  }

  #afterFrame({ dt, jumped, events }: GameUpdate): void {
    if (jumped) return this.#startOver();
    this.#publisher.note(events);
    for (const [seated, reason] of [...this.#leaving]) this.#free(seated, reason);
    for (const connection of this.#connections.keys()) connection.age(dt);
    for (const seated of this.#seats.values()) {
      seated.idleSeconds += dt;
      if (!seated.connection && seated.idleSeconds > this.#settings.rejoinTime) {
        this.#free(seated, seated.reason);
      }
    }
    const { tick, clock } = this.#game.world;
    // A game that stands still must still welcome clients, and keep them.
    if (
      tick - this.#lastTick >= this.#settings.sendEvery || clock.paused || clock.timeScale === 0
    ) this.#publish();
  }

  #publish(): void {
    const publisher = this.#publisher, { tick } = this.#game.world;
    let whole: Uint8Array | undefined;
    const round: Round = {
      publisher,
      since: tick - this.#lastTick,
      changes: publisher.changes(),
      characters: publisher.schema.characters(),
      whole: () => whole ??= publisher.whole(),
    };
    this.#lastTick = tick;
    for (const seated of this.#seats.values()) if (seated.connection) seated.update(round);
  }

  /** After a load or a restart, handles mean other entities, so every client gets the world anew. */
  #startOver(): void {
    const schema = Schema.of("go on serving", this.#game, this.#publisher.schema.protocol);
    schema.watchFirst(this.#watcher);
    this.#publisher = new Publisher(schema);
    this.#lastTick = this.#game.world.tick;
    for (const seated of this.#seats.values()) {
      seated.needsWelcome = true;
      this.#join(seated);
    }
  }
}

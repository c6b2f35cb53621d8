import { messageOf } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import type { GameUpdate } from "../../game/watchers.ts";
import type { Game } from "../../game/game.ts";
import type { Watcher } from "../../game/runtime.ts";
import {
  type ClientMessage,
  COMMAND,
  HEARTBEAT_SECONDS,
  HELLO,
  INPUT,
  WIRE_VERSION,
} from "../protocol/messages.ts";
import type { Protocol } from "../protocol/protocol.ts";
import { otherVersionReason, ServerReasons } from "../protocol/reasons.ts";
import { checkHasNoRole, setRole } from "../protocol/roles.ts";
import { Schema } from "../protocol/schema.ts";
import type { Transport } from "../transport/transport.ts";
import { Allowance } from "./allowance.ts";
import { Connection, type ConnectionOwner } from "./connection.ts";
import { type Guest, type NetServerOptions, type Settings, settingsOf } from "./options.ts";
import { Publisher } from "./publisher.ts";
import { type Round, Seated } from "./seated.ts";

/** A guest may rejoin this often however busy the server is, so that no one else can keep it out. */
const FREE_REJOIN_SECONDS = 10;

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
  /** A join costs a copy of the world, and brings a new allowance of messages. */
  readonly #joins: Allowance;
  /** What `onLeave` threw, kept for the host: inside a transport's callback it would end the process. */
  readonly #errors: unknown[] = [];
  #publisher: Publisher;
  #lastTick: number;
  #unpublishedSeconds = 0;
  #isClosed = false;

  /** Throws if the protocol does not fit the game. */
  constructor(game: Game, protocol: Protocol, options: NetServerOptions = {}) {
    const action = "start a server";
    const schema = Schema.of(action, game, protocol);
    this.#game = game;
    this.#settings = settingsOf(action, options, game.world.clock.fixedDelta);
    checkHasNoRole(action, game);
    setRole(game, "server");
    this.#joins = new Allowance(this.#settings.maxJoinRate, this.#settings.maxClients);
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
    if (this.#isClosed) return connection.end(ServerReasons.stopped, true);
    const strangers = [...this.#connections].filter(([, seated]) => !seated);
    // The oldest goes, so that those who never speak cannot keep others out.
    if (strangers.length > this.#settings.maxClients) {
      strangers[0][0].end(ServerReasons.noHello, true);
    }
    this.#connections.set(connection, undefined);
  }

  /** Takes a seat from its client, who is told why and does not rejoin by itself. */
  kick(seat: number, reason: string = ServerReasons.kicked): void {
    const seated = this.#seats.get(seat);
    if (seated?.connection) seated.connection.end(reason, false);
    else if (seated) this.#free(seated, reason);
  }

  /** Sends a last update, ends every connection, and leaves the game running. Clients keep trying. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const canPublish = !this.#game.disposed && this.#publisher.schema.runtime.isIdle;
    runAll([() => canPublish && this.#publish(), () => this.#stop(), () => this.#throwKept()]);
  }

  #stop(): void {
    setRole(this.#game, undefined);
    this.#stopWatching();
    this.#publisher.schema.runtime.watchers.delete(this.#watcher);
    for (const connection of [...this.#connections.keys()]) {
      connection.end(ServerReasons.stopped, true);
    }
    for (const seated of [...this.#seats.values(), ...this.#leaving.keys()]) {
      this.#free(seated, seated.reason);
    }
  }

  #obey(connection: Connection, message: ClientMessage): void {
    const seated = this.#connections.get(connection);
    if ((message[0] === HELLO) !== (seated === undefined)) throw new Error(ServerReasons.outOfTurn);
    if (message[0] === HELLO) this.#greet(connection, message);
    else if (message[0] === INPUT) {
      connection.confirm(message[2]);
      seated!.input.add(message[1], message[3]);
    } else if (message[0] === COMMAND) {
      if (!this.#settings.onCommand) throw new Error(ServerReasons.noCommands);
      this.#settings.onCommand(seated!, message[1]);
    } else connection.end(ServerReasons.left, false);
  }

  #greet(connection: Connection, hello: Extract<ClientMessage, { 0: typeof HELLO }>): void {
    const [, version, fingerprint, name, token, tick] = hello;
    const { schema } = this.#publisher;
    if (version !== WIRE_VERSION) return connection.end(otherVersionReason(version), false);
    if (fingerprint !== schema.fingerprint) {
      return connection.end(ServerReasons.otherGame, false, schema.lines);
    }
    const returning = [...this.#seats.values()].find((seated) => seated.token === token);
    const isFree = returning !== undefined && returning.greetedSeconds >= FREE_REJOIN_SECONDS;
    if (!isFree && !this.#joins.spend()) return connection.end(ServerReasons.busy, true);
    const seated = returning ?? this.#newSeat(name);
    if (!seated) return connection.end(ServerReasons.full, false);
    if (seated.connection) {
      this.#connections.set(seated.connection, undefined);
      seated.connection.end(ServerReasons.joinedElsewhere, false);
    }
    this.#connections.set(connection, seated);
    seated.attach(connection, tick, schema.world.clock.fixedDelta);
    if (!returning) this.#notify(seated, this.#settings.onJoin);
    else if (this.#settings.onRename && name !== "" && name !== seated.name) {
      seated.name = name;
      this.#notify(seated, this.#settings.onRename);
    }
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

  /** Tells the host of a guest, who is dropped if the callback throws. */
  #notify(seated: Seated, callback: ((guest: Guest) => void) | undefined): void {
    seated.joinedAt = this.#game.world.tick;
    try {
      callback?.call(this.#settings, seated);
    } catch (error) {
      this.kick(seated.seat, messageOf(error));
    }
  }

  #free(seated: Seated, reason: string): void {
    this.#seats.delete(seated.seat);
    this.#leaving.delete(seated);
    if (this.#game.disposed) return;
    // Rules cannot tell the order of two kinds of event within one step.
    if (seated.joinedAt === this.#game.world.tick && !this.#isClosed) {
      return void this.#leaving.set(seated, reason);
    }
    try {
      this.#settings.onLeave?.(seated, reason);
    } catch (error) {
      this.#errors.push(error);
    }
  }

  #throwKept(): void {
    if (this.#errors.length === 0) return;
    runAll(
      this.#errors.splice(0).map((error) => () => {
        throw error;
      }),
    );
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
    this.#joins.earn(dt);
    let isHeartbeatDue = false;
    for (const seated of this.#seats.values()) {
      seated.idleSeconds += dt;
      seated.greetedSeconds += dt;
      isHeartbeatDue ||= seated.isConnected && seated.idleSeconds >= HEARTBEAT_SECONDS;
      if (!seated.connection && seated.idleSeconds > this.#settings.rejoinTime) {
        this.#free(seated, seated.reason);
      }
    }
    const { tick, clock } = this.#game.world;
    this.#unpublishedSeconds += dt;
    // A game that stands still, or nearly, must still welcome clients, and keep them.
    const isStill = clock.paused || clock.timeScale === 0 ||
      this.#unpublishedSeconds >= HEARTBEAT_SECONDS;
    const isUpdateDue = tick - this.#lastTick >= this.#settings.sendEvery;
    // A heartbeat does not wait for the next update, or clients would warn of silence.
    if (isStill || isUpdateDue || isHeartbeatDue) this.#publish();
    this.#throwKept();
  }

  #publish(): void {
    this.#unpublishedSeconds = 0;
    try {
      this.#sendUpdates();
    } catch (error) {
      // Some changes now count as sent, though they never were.
      this.#forgetSent(this.#publisher.schema);
      throw error;
    }
  }

  #sendUpdates(): void {
    const publisher = this.#publisher;
    const { tick } = this.#game.world;
    let whole: Uint8Array | undefined;
    const round: Round = {
      publisher,
      since: tick - this.#lastTick,
      changes: publisher.changes(),
      characters: publisher.schema.characters(),
      maxMessageBytes: this.#settings.maxMessageBytes,
      whole: () => whole ??= publisher.whole(),
    };
    this.#lastTick = tick;
    for (const seated of this.#seats.values()) if (seated.connection) seated.update(round);
  }

  /** After a load or a restart, handles mean other entities, so every client gets the world anew. */
  #startOver(): void {
    const schema = Schema.of("go on serving", this.#game, this.#publisher.schema.protocol);
    schema.watchFirst(this.#watcher);
    this.#forgetSent(schema);
    for (const seated of this.#seats.values()) {
      // A save brings back what was held when it was made.
      seated.rest(schema);
      this.#notify(seated, this.#settings.onJoin);
    }
  }

  #forgetSent(schema: Schema): void {
    this.#publisher = new Publisher(schema);
    this.#lastTick = this.#game.world.tick;
    for (const seated of this.#seats.values()) seated.needsWelcome = true;
  }
}

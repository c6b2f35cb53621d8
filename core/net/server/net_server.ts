import { messageOf } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import type { GameUpdate } from "../../game/watchers.ts";
import type { Game } from "../../game/game.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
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
import { RateLimit } from "./rate_limit.ts";
import { Connection, type ConnectionOwner } from "./connection.ts";
import { type Guest, type NetServerOptions, type Settings, settingsOf } from "./options.ts";
import { Publisher } from "./publisher.ts";
import { SeatedClient, type UpdateRound } from "./seated_client.ts";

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
  readonly #connections = new Map<Connection, SeatedClient | undefined>();
  readonly #seats = new Map<number, SeatedClient>();
  /** Those who left before a step had seen them join. */
  readonly #leaving = new Map<SeatedClient, string>();
  readonly #hooks: StepHooks = { beforeLatch: () => this.#feedInput() };
  readonly #stopWatching: () => void;
  /** A join costs a copy of the world, and brings a new rate limit. */
  readonly #joins: RateLimit;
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
    this.#joins = new RateLimit(this.#settings.maxJoinRate, this.#settings.maxClients);
    this.#publisher = new Publisher(schema);
    this.#lastTick = game.world.tick;
    this.#owner = {
      settings: this.#settings,
      actionCount: schema.actions.reduce((sum, { names }) => sum + names.length, 0),
      onMessage: (connection, message) => this.#handleMessage(connection, message),
      onEnd: (connection, reason, mayRejoin) => this.#forget(connection, reason, mayRejoin),
    };
    schema.loop.hooks.add("network", this.#hooks);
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
    const unseated = [...this.#connections].filter(([, client]) => !client);
    // The oldest goes, so that those who never speak cannot keep others out.
    if (unseated.length > this.#settings.maxClients) {
      unseated[0][0].end(ServerReasons.noHello, true);
    }
    this.#connections.set(connection, undefined);
  }

  /** Takes a seat from its client, who is told why and does not rejoin by itself. */
  kick(seat: number, reason: string = ServerReasons.kicked): void {
    const client = this.#seats.get(seat);
    if (client?.connection) client.connection.end(reason, false);
    else if (client) this.#free(client, reason);
  }

  /** Sends a last update, ends every connection, and leaves the game running. Clients keep trying. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const canPublish = !this.#game.disposed && this.#publisher.schema.loop.isIdle;
    runAll([() => canPublish && this.#publish(), () => this.#stop(), () => this.#throwKept()]);
  }

  #stop(): void {
    setRole(this.#game, undefined);
    this.#stopWatching();
    this.#publisher.schema.loop.hooks.remove(this.#hooks);
    for (const connection of [...this.#connections.keys()]) {
      connection.end(ServerReasons.stopped, true);
    }
    for (const client of [...this.#seats.values(), ...this.#leaving.keys()]) {
      this.#free(client, client.reason);
    }
  }

  #handleMessage(connection: Connection, message: ClientMessage): void {
    const client = this.#connections.get(connection);
    if ((message[0] === HELLO) !== (client === undefined)) throw new Error(ServerReasons.outOfTurn);
    if (message[0] === HELLO) this.#receiveHello(connection, message);
    else if (message[0] === INPUT) {
      connection.confirm(message[2]);
      client!.input.add(message[1], message[3]);
    } else if (message[0] === COMMAND) {
      if (!this.#settings.onCommand) throw new Error(ServerReasons.noCommands);
      this.#settings.onCommand(client!, message[1]);
    } else connection.end(ServerReasons.left, false);
  }

  #receiveHello(connection: Connection, hello: Extract<ClientMessage, { 0: typeof HELLO }>): void {
    const [, version, fingerprint, name, token, tick] = hello;
    const { schema } = this.#publisher;
    if (version !== WIRE_VERSION) return connection.end(otherVersionReason(version), false);
    if (fingerprint !== schema.fingerprint) {
      return connection.end(ServerReasons.otherGame, false, schema.lines);
    }
    const returning = [...this.#seats.values()].find((client) => client.token === token);
    const isFree = returning !== undefined && returning.secondsSinceHello >= FREE_REJOIN_SECONDS;
    if (!isFree && !this.#joins.tryTake()) return connection.end(ServerReasons.busy, true);
    const client = returning ?? this.#newSeat(name);
    if (!client) return connection.end(ServerReasons.full, false);
    if (client.connection) {
      this.#connections.set(client.connection, undefined);
      client.connection.end(ServerReasons.joinedElsewhere, false);
    }
    this.#connections.set(connection, client);
    client.attach(connection, tick, schema.world.clock.fixedDelta);
    if (!returning) this.#notify(client, this.#settings.onJoin);
    else if (this.#settings.onRename && name !== "" && name !== client.name) {
      client.name = name;
      this.#notify(client, this.#settings.onRename);
    }
  }

  /** A seat that is only being kept gives way, if there is no other. */
  #newSeat(name: string): SeatedClient | undefined {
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
    this.#seats.set(seat, new SeatedClient(seat, name));
    return this.#seats.get(seat);
  }

  #forget(connection: Connection, reason: string, mayRejoin: boolean): void {
    const client = this.#connections.get(connection);
    this.#connections.delete(connection);
    client?.detach(this.#publisher.schema, reason);
    if (client && !mayRejoin) this.#free(client, reason);
  }

  /** Tells the host of a guest, who is dropped if the callback throws. */
  #notify(client: SeatedClient, callback: ((guest: Guest) => void) | undefined): void {
    client.joinedAt = this.#game.world.tick;
    try {
      callback?.call(this.#settings, client);
    } catch (error) {
      this.kick(client.seat, messageOf(error));
    }
  }

  #free(client: SeatedClient, reason: string): void {
    this.#seats.delete(client.seat);
    this.#leaving.delete(client);
    if (this.#game.disposed) return;
    // Rules cannot tell the order of two kinds of event within one step.
    if (client.joinedAt === this.#game.world.tick && !this.#isClosed) {
      return void this.#leaving.set(client, reason);
    }
    try {
      this.#settings.onLeave?.(client, reason);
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
    for (const client of this.#seats.values()) {
      if (client.connection) client.input.feed(client.seatsIn(this.#publisher.schema));
    }
  }

  #afterFrame({ dt, jumped, events }: GameUpdate): void {
    if (jumped) return this.#startOver();
    this.#publisher.note(events);
    for (const [client, reason] of [...this.#leaving]) this.#free(client, reason);
    for (const connection of this.#connections.keys()) connection.age(dt);
    this.#joins.refill(dt);
    let isHeartbeatDue = false;
    for (const client of this.#seats.values()) {
      client.idleSeconds += dt;
      client.secondsSinceHello += dt;
      isHeartbeatDue ||= client.isConnected && client.idleSeconds >= HEARTBEAT_SECONDS;
      if (!client.connection && client.idleSeconds > this.#settings.rejoinTime) {
        this.#free(client, client.reason);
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
    const round: UpdateRound = {
      publisher,
      since: tick - this.#lastTick,
      changes: publisher.changes(),
      characters: publisher.schema.characters(),
      maxMessageBytes: this.#settings.maxMessageBytes,
      whole: () => whole ??= publisher.whole(),
    };
    this.#lastTick = tick;
    for (const client of this.#seats.values()) if (client.connection) client.update(round);
  }

  /** After a rewind, a load or a restart, handles may mean other entities, so every client gets the world anew. */
  #startOver(): void {
    const schema = Schema.of("go on serving", this.#game, this.#publisher.schema.protocol);
    schema.loop.hooks.add("network", this.#hooks);
    this.#forgetSent(schema);
    for (const client of this.#seats.values()) {
      // A save brings back what was held when it was made.
      client.rest(schema);
      this.#notify(client, this.#settings.onJoin);
    }
  }

  #forgetSent(schema: Schema): void {
    this.#publisher = new Publisher(schema);
    this.#lastTick = this.#game.world.tick;
    for (const client of this.#seats.values()) client.needsWelcome = true;
  }
}

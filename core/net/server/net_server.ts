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
import { SeatedClient } from "./seated_client.ts";
import { UpdateSender } from "./update_sender.ts";

/** A guest can rejoin this often regardless of the join limit, so others cannot lock it out. */
const EXEMPT_REJOIN_SECONDS = 10;

/**
 * Serves a game to clients. The host keeps running the game, for example with `runRealTime`. The
 * clients' input is fed to each step, and updates are sent after a frame. No message from a client
 * can make the server throw.
 */
export class NetServer {
  readonly #game: Game;
  readonly #settings: Settings;
  readonly #owner: ConnectionOwner;
  /** Every open connection, with its client once it has a seat. */
  readonly #connections = new Map<Connection, SeatedClient | undefined>();
  readonly #seats = new Map<number, SeatedClient>();
  /** Clients that left before a step had processed their join, with the reason. */
  readonly #leaving = new Map<SeatedClient, string>();
  readonly #hooks: StepHooks = { beforeLatch: () => this.#feedInput() };
  readonly #stopWatching: () => void;
  /** Joins are limited because each costs a copy of the world and resets the message rate limit. */
  readonly #joinLimit: RateLimit;
  /** Errors from `onLeave`, deferred because a throw in a transport's callback ends the process. */
  readonly #deferredErrors: unknown[] = [];
  #sender: UpdateSender;
  #lastTick: number;
  #unpublishedSeconds = 0;
  #isClosed = false;

  /** Starts a server. Throws if the protocol does not match the game. */
  constructor(game: Game, protocol: Protocol, options: NetServerOptions = {}) {
    const action = "start a server";
    const schema = Schema.of(action, game, protocol);
    this.#game = game;
    this.#settings = settingsOf(action, options, game.world.clock.fixedDelta);
    checkHasNoRole(action, game);
    setRole(game, "server");
    this.#joinLimit = new RateLimit(this.#settings.maxJoinRate, this.#settings.maxClients);
    this.#sender = new UpdateSender(schema, this.#settings.maxMessageBytes);
    this.#lastTick = game.world.tick;
    this.#owner = {
      settings: this.#settings,
      actionCount: schema.actions.reduce((sum, { names }) => sum + names.length, 0),
      onMessage: (connection, message) => this.#handleMessage(connection, message),
      onEnd: (connection, reason, mayRejoin) =>
        this.#removeConnection(connection, reason, mayRejoin),
    };
    schema.loop.hooks.add("network", this.#hooks);
    this.#stopWatching = game.watch((update) => this.#afterFrame(update));
  }

  /** The clients that have a seat, in the order that they joined. */
  get guests(): readonly Guest[] {
    return [...this.#seats.values()];
  }

  /** Accepts a new connection. Its client gets a seat after the handshake. */
  accept(transport: Transport): void {
    const connection = new Connection(transport, this.#owner);
    if (this.#isClosed) return connection.end(ServerReasons.stopped, true);
    const unseated = [...this.#connections].filter(([, client]) => !client);
    // Drop the oldest, so that connections that never send a `HELLO` cannot lock others out.
    if (unseated.length > this.#settings.maxClients) {
      unseated[0][0].end(ServerReasons.noHello, true);
    }
    this.#connections.set(connection, undefined);
  }

  /** Removes a client from its seat. The client is told why, and does not rejoin automatically. */
  kick(seat: number, reason: string = ServerReasons.kicked): void {
    const client = this.#seats.get(seat);
    if (client?.connection) client.connection.end(reason, false);
    else if (client) this.#freeSeat(client, reason);
  }

  /**
   * Sends a final update and ends every connection. The game keeps running, and clients keep trying
   * to reconnect.
   */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const canPublish = !this.#game.disposed && this.#sender.schema.loop.isIdle;
    runAll([
      () => canPublish && this.#publish(),
      () => this.#stop(),
      () => this.#throwDeferredErrors(),
    ]);
  }

  #stop(): void {
    setRole(this.#game, undefined);
    this.#stopWatching();
    this.#sender.schema.loop.hooks.remove(this.#hooks);
    for (const connection of [...this.#connections.keys()]) {
      connection.end(ServerReasons.stopped, true);
    }
    for (const client of [...this.#seats.values(), ...this.#leaving.keys()]) {
      this.#freeSeat(client, client.reason);
    }
  }

  #handleMessage(connection: Connection, message: ClientMessage): void {
    const client = this.#connections.get(connection);
    if ((message[0] === HELLO) !== (client === undefined)) throw new Error(ServerReasons.outOfTurn);
    if (message[0] === HELLO) this.#receiveHello(connection, message);
    else if (message[0] === INPUT) {
      connection.acknowledge(message[2]);
      client!.input.add(message[1], message[3]);
    } else if (message[0] === COMMAND) {
      if (!this.#settings.onCommand) throw new Error(ServerReasons.noCommands);
      this.#settings.onCommand(client!, message[1]);
    } else connection.end(ServerReasons.left, false);
  }

  #receiveHello(connection: Connection, hello: Extract<ClientMessage, { 0: typeof HELLO }>): void {
    const [, version, fingerprint, name, token, tick] = hello;
    const { schema } = this.#sender;
    if (version !== WIRE_VERSION) return connection.end(otherVersionReason(version), false);
    if (fingerprint !== schema.fingerprint) {
      return connection.end(ServerReasons.otherGame, false, schema.lines);
    }
    const returning = [...this.#seats.values()].find((client) => client.token === token);
    const isExempt = returning !== undefined &&
      returning.secondsSinceHello >= EXEMPT_REJOIN_SECONDS;
    if (!isExempt && !this.#joinLimit.tryTake()) return connection.end(ServerReasons.busy, true);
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

  /** If the server is full, this evicts the client that has been disconnected the longest. */
  #newSeat(name: string): SeatedClient | undefined {
    const taken = (): number[] =>
      [...this.#seats.values(), ...this.#leaving.keys()].map(({ seat }) => seat);
    if (taken().length >= this.#settings.maxClients) {
      const [disconnected] = [...this.#seats.values()].filter(({ isConnected }) => !isConnected)
        .sort((one, other) => other.idleSeconds - one.idleSeconds);
      if (disconnected) this.#freeSeat(disconnected, disconnected.reason);
    }
    const numbers = new Set(taken());
    if (numbers.size >= this.#settings.maxClients) return undefined;
    let seat = 1;
    while (numbers.has(seat)) seat++;
    this.#seats.set(seat, new SeatedClient(seat, name));
    return this.#seats.get(seat);
  }

  #removeConnection(connection: Connection, reason: string, mayRejoin: boolean): void {
    const client = this.#connections.get(connection);
    this.#connections.delete(connection);
    client?.detach(this.#sender.schema, reason);
    if (client && !mayRejoin) this.#freeSeat(client, reason);
  }

  /** Runs a host callback for a guest, and kicks the guest if it throws. */
  #notify(client: SeatedClient, callback: ((guest: Guest) => void) | undefined): void {
    client.joinedAt = this.#game.world.tick;
    try {
      callback?.call(this.#settings, client);
    } catch (error) {
      this.kick(client.seat, messageOf(error));
    }
  }

  #freeSeat(client: SeatedClient, reason: string): void {
    this.#seats.delete(client.seat);
    this.#leaving.delete(client);
    if (this.#game.disposed) return;
    // Wait for a step: within one step, rules cannot tell whether the join or the leave came first.
    if (client.joinedAt === this.#game.world.tick && !this.#isClosed) {
      return void this.#leaving.set(client, reason);
    }
    try {
      this.#settings.onLeave?.(client, reason);
    } catch (error) {
      this.#deferredErrors.push(error);
    }
  }

  #throwDeferredErrors(): void {
    if (this.#deferredErrors.length === 0) return;
    runAll(
      this.#deferredErrors.splice(0).map((error) => () => {
        throw error;
      }),
    );
  }

  #feedInput(): void {
    for (const client of this.#seats.values()) {
      if (client.connection) client.input.feed(client.seatsIn(this.#sender.schema));
    }
  }

  #afterFrame({ dt, jumped, events }: GameUpdate): void {
    if (jumped) return this.#resync();
    this.#sender.queueEvents(events);
    for (const [client, reason] of [...this.#leaving]) this.#freeSeat(client, reason);
    for (const connection of this.#connections.keys()) connection.advance(dt);
    this.#joinLimit.refill(dt);
    let isHeartbeatDue = false;
    for (const client of this.#seats.values()) {
      client.idleSeconds += dt;
      client.secondsSinceHello += dt;
      isHeartbeatDue ||= client.isConnected && client.idleSeconds >= HEARTBEAT_SECONDS;
      if (!client.connection && client.idleSeconds > this.#settings.rejoinTime) {
        this.#freeSeat(client, client.reason);
      }
    }
    const { tick, clock } = this.#game.world;
    this.#unpublishedSeconds += dt;
    // A paused or very slow game must still welcome new clients and send heartbeats.
    const isStalled = clock.paused || clock.timeScale === 0 ||
      this.#unpublishedSeconds >= HEARTBEAT_SECONDS;
    const isUpdateDue = tick - this.#lastTick >= this.#settings.sendEvery;
    // A heartbeat cannot wait for the next update, or clients would show the silence warning.
    if (isStalled || isUpdateDue || isHeartbeatDue) this.#publish();
    this.#throwDeferredErrors();
  }

  #publish(): void {
    this.#unpublishedSeconds = 0;
    try {
      this.#sendUpdates();
    } catch (error) {
      // The trackers have marked changes as sent that never were, so resend everything.
      this.#resetSender(this.#sender.schema);
      throw error;
    }
  }

  #sendUpdates(): void {
    const { tick } = this.#game.world;
    const since = tick - this.#lastTick;
    this.#lastTick = tick;
    this.#sender.send(this.#seats.values(), since);
  }

  /**
   * Resends the world to every client, because after a rewind, load or restart a handle may refer
   * to a different entity.
   */
  #resync(): void {
    const schema = Schema.of("go on serving", this.#game, this.#sender.schema.protocol);
    schema.loop.hooks.add("network", this.#hooks);
    this.#resetSender(schema);
    for (const client of this.#seats.values()) {
      // A save restores the input that was held when it was made.
      client.releaseInput(schema);
      this.#notify(client, this.#settings.onJoin);
    }
  }

  #resetSender(schema: Schema): void {
    this.#sender = new UpdateSender(schema, this.#settings.maxMessageBytes);
    this.#lastTick = this.#game.world.tick;
    for (const client of this.#seats.values()) client.needsWelcome = true;
  }
}

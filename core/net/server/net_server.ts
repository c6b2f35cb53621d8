import { runAll } from "../../errors/run_all.ts";
import type { GameUpdate } from "../../game/watchers.ts";
import type { Game } from "../../game/game.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import {
  type ClientMessage,
  COMMAND,
  HEARTBEAT_SECONDS,
  INPUT,
  LEAVE,
} from "../protocol/messages.ts";
import type { Protocol } from "../protocol/protocol.ts";
import { ServerReasons } from "../protocol/reasons.ts";
import { checkHasNoRole, setRole } from "../protocol/roles.ts";
import { Schema } from "../protocol/schema.ts";
import type { Transport } from "../transport/transport.ts";
import { Connection, type ConnectionOwner } from "./connection.ts";
import { type Hello, playerIdOf } from "./hello.ts";
import {
  type AcceptOptions,
  checkAcceptOptions,
  type Guest,
  type NetServerOptions,
  type Settings,
  settingsOf,
} from "./options.ts";
import { Seating } from "./seating.ts";
import { UpdateSender } from "./update_sender.ts";

/**
 * Serves a game to clients. The host keeps running the game, for example with `runRealTime`. The
 * clients' input is fed to each step, and updates are sent after a frame. No message from a client
 * can make the server throw.
 */
export class NetServer {
  readonly #game: Game;
  readonly #settings: Settings;
  readonly #owner: ConnectionOwner;
  readonly #connections = new Set<Connection>();
  readonly #seating: Seating;
  readonly #hooks: StepHooks = { beforeLatch: () => this.#feedInput() };
  readonly #stopWatching: () => void;
  #sender: UpdateSender;
  #lastTick: number;
  #unpublishedSeconds = 0;

  /** Starts a server. Throws if the protocol does not match the game. */
  constructor(game: Game, protocol: Protocol, options: NetServerOptions = {}) {
    const action = "start a server";
    const schema = Schema.of(action, game, protocol);
    this.#game = game;
    this.#settings = settingsOf(action, options, game.world.clock.fixedDelta);
    checkHasNoRole(action, game);
    setRole(game, "server");
    this.#seating = new Seating(game, this.#settings);
    this.#sender = new UpdateSender(schema, this.#settings.maxMessageBytes);
    this.#lastTick = game.world.tick;
    this.#owner = {
      settings: this.#settings,
      actionCount: schema.actions.reduce((sum, { names }) => sum + names.length, 0),
      onHello: (connection, hello) => this.#receiveHello(connection, hello),
      onMessage: (connection, message) => this.#handleMessage(connection, message),
      onEnd: (connection, reason, mayRejoin) =>
        this.#removeConnection(connection, reason, mayRejoin),
    };
    schema.loop.hooks.add("network", this.#hooks);
    this.#stopWatching = game.watch((update) => this.#afterFrame(update));
  }

  /** The clients that have a seat, in the order that they joined. */
  get guests(): readonly Guest[] {
    return [...this.#seating.clients.values()];
  }

  /** Accepts a new connection. Its client gets a seat after the handshake. */
  accept(transport: Transport, options: AcceptOptions = {}): void {
    checkAcceptOptions(options);
    const connection = new Connection(transport, { ...options }, this.#owner);
    if (this.#seating.isClosed) {
      connection.end(ServerReasons.stopped, true);
      return this.#seating.throwDeferredErrors();
    }
    const silent = [...this.#connections].filter(({ hasSentHello }) => !hasSentHello);
    // Drop the oldest, so that connections that never send a `HELLO` cannot lock others out.
    if (silent.length > this.#settings.maxClients) silent[0].end(ServerReasons.noHello, true);
    this.#connections.add(connection);
  }

  /** Removes a client from its seat. The client is told why, and does not rejoin automatically. */
  kick(seat: number, reason: string = ServerReasons.kicked): void {
    this.#seating.kick(seat, reason);
  }

  /**
   * Sends a final update and ends every connection. The game keeps running, and clients keep trying
   * to reconnect.
   */
  close(): void {
    if (this.#seating.isClosed) return;
    this.#seating.isClosed = true;
    const canPublish = !this.#game.disposed && this.#sender.schema.loop.isIdle;
    runAll([
      () => canPublish && this.#publish(),
      () => this.#stop(),
      () => this.#seating.throwDeferredErrors(),
    ]);
  }

  #stop(): void {
    setRole(this.#game, undefined);
    this.#stopWatching();
    this.#sender.schema.loop.hooks.remove(this.#hooks);
    for (const connection of [...this.#connections]) connection.end(ServerReasons.stopped, true);
    this.#seating.freeAll();
    this.#sender.dispose();
  }

  #receiveHello(connection: Connection, { fingerprint, name, token, tick, secret }: Hello): void {
    const { schema } = this.#sender;
    if (fingerprint !== schema.fingerprint) {
      return connection.end(ServerReasons.otherGame, false, schema.lines);
    }
    const { options } = connection;
    this.#seating.request({
      connection,
      playerId: options.playerId ?? (secret === undefined ? undefined : playerIdOf(secret)),
      name: options.name ?? name,
      admit: options.admit,
      token,
      tick,
    });
  }

  #handleMessage(connection: Connection, message: ClientMessage): void {
    const client = this.#seating.clientOn(connection);
    if (message[0] === LEAVE) connection.end(ServerReasons.left, false);
    else if (client && message[0] === INPUT) client.input.add(message[1], message[3]);
    else if (client && message[0] === COMMAND) {
      if (!this.#settings.onCommand) throw new Error(ServerReasons.noCommands);
      this.#settings.onCommand(client, message[1]);
    } else throw new Error(ServerReasons.outOfTurn);
  }

  #removeConnection(connection: Connection, reason: string, mayRejoin: boolean): void {
    const client = this.#seating.clientOn(connection);
    this.#connections.delete(connection);
    if (!connection.client) {
      this.#seating.cancel(connection);
      this.#seating.deferError(() => this.#settings.onRefuse?.(reason, connection.transport));
    } else if (client) {
      client.detach(this.#sender.schema, reason);
      if (!mayRejoin) this.#seating.free(client, reason);
    }
  }

  #feedInput(): void {
    for (const client of this.#seating.clients.values()) {
      if (client.connection) client.input.feed(client.seatsIn(this.#sender.schema));
    }
  }

  #afterFrame({ dt, jumped, events }: GameUpdate): void {
    if (jumped) return this.#resync();
    this.#sender.queueEvents(events);
    for (const connection of this.#connections) connection.advance(dt);
    this.#seating.advance(dt);
    let isHeartbeatDue = false;
    for (const client of this.#seating.clients.values()) {
      isHeartbeatDue ||= client.getsUpdates && client.idleSeconds >= HEARTBEAT_SECONDS;
    }
    const { tick, clock } = this.#game.world;
    this.#unpublishedSeconds += dt;
    // A paused or very slow game must still welcome new clients and send heartbeats.
    const isStalled = clock.paused || clock.timeScale === 0 ||
      this.#unpublishedSeconds >= HEARTBEAT_SECONDS;
    const isUpdateDue = tick - this.#lastTick >= this.#settings.sendEvery;
    // A heartbeat cannot wait for the next update, or clients would show the silence warning.
    if (isStalled || isUpdateDue || isHeartbeatDue) this.#publish();
    this.#seating.throwDeferredErrors();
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
    const clients = [...this.#seating.clients.values()];
    for (const client of clients) client.reportPresses();
    this.#sender.send(clients.filter(({ getsUpdates }) => getsUpdates), since);
  }

  /**
   * Resends the world to every client, because after a rewind, load or restart a handle may refer
   * to a different entity.
   */
  #resync(): void {
    const schema = Schema.of("go on serving", this.#game, this.#sender.schema.protocol);
    schema.loop.hooks.add("network", this.#hooks);
    this.#resetSender(schema);
    for (const client of this.#seating.clients.values()) {
      // A save restores the input that was held when it was made.
      client.releaseInput(schema);
      this.#seating.notify(client, this.#settings.onJoin);
    }
  }

  #resetSender(schema: Schema): void {
    this.#sender.dispose();
    this.#sender = new UpdateSender(schema, this.#settings.maxMessageBytes);
    this.#lastTick = this.#game.world.tick;
    for (const client of this.#seating.clients.values()) client.needsWelcome = true;
  }
}

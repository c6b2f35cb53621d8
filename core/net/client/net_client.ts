import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { attempt, messageOf } from "../../errors/checks.ts";
import type { GameUpdate } from "../../game/watchers.ts";
import type { Game } from "../../game/game.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import {
  BYE,
  type ClientMessage,
  COMMAND,
  countPresses,
  HELLO,
  INPUT,
  LEAVE,
  pack,
  PING,
  PONG,
  RECEIPT,
  RESUME,
  type ServerMessage,
  SUSPEND,
  unpack,
  WELCOME,
  WIRE_VERSION,
} from "../protocol/messages.ts";
import type { Protocol } from "../protocol/protocol.ts";
import { checkHasNoRole, setRole } from "../protocol/roles.ts";
import { Schema } from "../protocol/schema.ts";
import { Link } from "../transport/transport.ts";
import {
  describeDifference,
  type Disconnect,
  Disconnects,
  DROPPED_WARNING,
  endedByServer,
  SILENCE_WARNING,
  withDetail,
} from "./disconnects.ts";
import { type NetClientOptions, type Settings, settingsOf } from "./options.ts";
import { PressTally } from "./press_tally.ts";
import { ServerSync } from "./server_sync.ts";

/** A client's status. It is also `"joining"` while reconnecting. `"closed"` is permanent. */
export type NetStatus = "joining" | "playing" | "closed";

const FIRST_RETRY_SECONDS = 0.25;
const LONGEST_RETRY_SECONDS = 4;
/** Twice the server's heartbeat, so that an idle server never causes a warning. */
const WARNING_SECONDS = 2;
/** A longer frame means that the client itself stalled, as in a hidden tab. */
const STALL_SECONDS = 1;

/**
 * Makes a game a client of a server. The host keeps running its frames, and writes the player's
 * input to seat 0. From then on, the only rules that run are the predicted and the transient
 * systems.
 */
export class NetClient {
  readonly #game: Game;
  readonly #options: Settings;
  readonly #hooks: StepHooks;
  readonly #presses = new PressTally();
  #sync: ServerSync;
  #link: Link | undefined;
  #hasSentHello = false;
  #wasWelcomed = false;
  /** Whether the server has stopped sending updates, because this game was not stepping. */
  #isSuspended = false;
  #receivedCount = 0;
  #maxMessageBytes = Infinity;
  /** Wall seconds since the last message, or since the connection began or ended. */
  #quietSeconds = 0;
  /** Like `#quietSeconds`, but for the silence warning. It excludes the client's own stalls. */
  #silentSeconds = 0;
  #retrySeconds = 0;
  #status: NetStatus = "joining";
  #disconnect: Disconnect | undefined;
  #seat: number | undefined;
  #token: string | undefined;

  /** Starts connecting. Throws if the protocol does not match the game. */
  constructor(game: Game, protocol: Protocol, options: NetClientOptions) {
    const action = "join a server";
    const schema = Schema.of(action, game, protocol);
    this.#options = settingsOf(action, options);
    checkHasNoRole(action, game);

    this.#game = game;
    this.#token = this.#options.token;
    this.#hooks = {
      beforeLatch: () => this.#beginStep(),
      beforeRules: () => this.#sync.beforeRules(),
      afterRules: () => this.#sync.afterRules(),
      allowsSystem: (system, schedule) => this.#sync.allowsSystem(system, schedule),
      checkRewind: () => {
        throw new Error(
          "the game is a client, whose state is the server's. Rewind the server's game",
        );
      },
      beforeEnd: () => this.#loseConnection(Disconnects.restarted),
    };
    this.#open();
    setRole(game, "client");
    this.#sync = this.#startSync(schema);
    game.watch((update) => this.#afterFrame(update));
  }

  /** The state of the connection. */
  get status(): NetStatus {
    return this.#game.disposed ? "closed" : this.#status;
  }

  /** Why it closed or lost its last connection, for a log. Show `message` to the player instead. */
  get reason(): string | undefined {
    return this.#disconnect?.reason;
  }

  /**
   * The current connection problem, worded for the player, or `undefined` if there is none. After 2
   * seconds without a message from the server it is a warning, although `status` is unchanged. The same
   * goes for 3 seconds after a press was dropped. It may quote the server, so display it as plain text.
   */
  get message(): string | undefined {
    if (this.#game.disposed && this.#status !== "closed") return Disconnects.left.message;
    if (this.#disconnect) return this.#disconnect.message;
    if (this.#silentSeconds > WARNING_SECONDS) return SILENCE_WARNING;
    return this.#presses.hasRecentDrop ? DROPPED_WARNING : undefined;
  }

  /** Its seat on the server, or `undefined` until it first joins. */
  get seat(): number | undefined {
    return this.#seat;
  }

  /** The secret that lets another client reclaim this seat, for example after a page reload. */
  get token(): string | undefined {
    return this.#token;
  }

  /** The entity that it controls, as a handle in its own world. */
  get character(): Entity | undefined {
    const character = this.#sync.predictor?.character;
    return character === NO_ENTITY ? undefined : character;
  }

  /** The number of mispredictions since it last joined. */
  get corrections(): number {
    return this.#sync.predictor?.corrections ?? 0;
  }

  /**
   * How many of the player's presses the server has not run, and never will. They were dropped after
   * a very long stall, made while reconnecting, or unconfirmed when a connection was lost.
   */
  get droppedPresses(): number {
    return this.#presses.dropped;
  }

  /**
   * Sends plain data to the server's `onCommand`. Returns false, and sends nothing, unless the
   * client is playing. Throws if the data exceeds the server's `maxMessageBytes`.
   */
  send(data: unknown): boolean {
    const bytes = attempt("send a command", () => pack([COMMAND, data]));
    if (bytes.length > this.#maxMessageBytes) {
      throw new RangeError(
        `Cannot send a command: it takes ${bytes.length} bytes, and the server's maxMessageBytes is ${this.#maxMessageBytes}`,
      );
    }
    if (this.#status === "playing") this.#link?.send(bytes);
    return this.#status === "playing";
  }

  /** Gives up its seat. The world keeps its last state. */
  leave(): void {
    if (this.#hasSentHello) this.#sendMessage([LEAVE]);
    if (this.#status !== "closed") this.#close(Disconnects.left);
  }

  #startSync(schema: Schema): ServerSync {
    schema.loop.hooks.add("network", this.#hooks);
    const { delay, smoothing } = this.#options;
    return new ServerSync(schema, delay / schema.world.clock.fixedDelta, smoothing);
  }

  #open(): void {
    this.#quietSeconds = this.#silentSeconds = this.#receivedCount = 0;
    this.#wasWelcomed = false;
    this.#link = new Link("join a server", this.#options.connect(), {
      onBytes: (bytes) => this.#receive(bytes),
      onClose: () =>
        this.#loseConnection(this.#hasSentHello ? Disconnects.lost : Disconnects.unreachable),
    });
  }

  #sendMessage(message: ClientMessage): void {
    this.#link?.send(pack(message));
  }

  #receive(bytes: Uint8Array | undefined): void {
    this.#quietSeconds = this.#silentSeconds = 0;
    this.#receivedCount++;
    try {
      this.#handle(unpack(bytes!) as ServerMessage);
    } catch (error) {
      this.#close(withDetail(Disconnects.notBasalt, messageOf(error)));
    }
  }

  /** It needs no frame, so a hidden tab still answers pings. */
  #handle(message: ServerMessage): void {
    switch (message[0]) {
      case BYE:
        return this.#receiveBye(message[1], message[2], message[3]);
      case PING:
        if (!this.#wasWelcomed) this.#disconnect = Disconnects.waiting;
        return this.#sendMessage([PONG, this.#receivedCount]);
      case RECEIPT:
        return this.#presses.receiveReceipt(message[1], message[2]);
      case SUSPEND:
        // The whole world will replace these updates, and their events are already stale.
        this.#sync.inbox.length = 0;
        this.#isSuspended = true;
        return;
      case WELCOME:
        [, , this.#token, this.#maxMessageBytes] = message;
        this.#wasWelcomed = true;
    }
    this.#sync.inbox.push(message);
  }

  #receiveBye(reason: string, mayRejoin: boolean, theirs: readonly string[] | undefined): void {
    const disconnect = endedByServer(reason, this.#wasWelcomed);
    if (mayRejoin) return this.#loseConnection(disconnect);
    if (!theirs) return this.#close(disconnect);
    this.#close(withDetail(disconnect, describeDifference(this.#sync.schema.lines, theirs)));
  }

  #loseConnection(disconnect: Disconnect): void {
    if (!this.#link) return;
    this.#link.end();
    this.#link = undefined;
    this.#hasSentHello = this.#isSuspended = false;
    this.#presses.endConnection();
    this.#sync.dropWelcome();
    this.#scheduleRetry(disconnect);
  }

  #scheduleRetry(disconnect: Disconnect): void {
    this.#quietSeconds = 0;
    this.#retrySeconds = Math.min(
      LONGEST_RETRY_SECONDS,
      2 * this.#retrySeconds || FIRST_RETRY_SECONDS,
    );
    this.#status = "joining";
    this.#disconnect = disconnect;
  }

  #close(disconnect: Disconnect): void {
    this.#loseConnection(disconnect);
    this.#status = "closed";
    this.#disconnect = disconnect;
  }

  #beginStep(): void {
    const { world, fingerprint } = this.#sync.schema;
    if (!this.#hasSentHello && this.#link?.isConnecting === false) {
      this.#hasSentHello = true;
      this.#sendMessage([
        HELLO,
        WIRE_VERSION,
        fingerprint,
        this.#options.name,
        this.#token ?? "",
        world.tick,
        this.#options.secret,
        this.#options.credentials,
      ]);
    }
    if (this.#isSuspended) {
      this.#isSuspended = false;
      this.#sendMessage([RESUME]);
    }
    const seat = this.#applyInbox();
    if (seat !== undefined) {
      this.#status = "playing";
      this.#disconnect = undefined;
      this.#seat = seat;
      this.#retrySeconds = 0;
    }
    this.#sendInput();
  }

  #sendInput(): void {
    const { sender, schema: { world } } = this.#sync;
    if (!sender) return;
    if (this.#status === "joining") this.#presses.addDropped(sender.countPendingPresses());
    if (this.#status !== "playing") return sender.release();
    const actions = sender.take(world.clock.fixedDelta);
    if (!actions) return;
    this.#presses.addSent(countPresses(actions));
    this.#sendMessage([INPUT, world.tick, this.#receivedCount, actions]);
  }

  #applyInbox(): number | undefined {
    try {
      return this.#sync.applyInbox();
    } catch (error) {
      // An observer may have thrown. Later updates would not include the rest of this one, so
      // rejoin.
      this.#loseConnection(withDetail(Disconnects.badUpdate, messageOf(error)));
      throw error;
    }
  }

  #reopen(): void {
    try {
      this.#open();
    } catch (error) {
      this.#scheduleRetry(withDetail(Disconnects.unreachable, messageOf(error)));
    }
  }

  #afterFrame({ dt, jumped }: GameUpdate): void {
    if (jumped) {
      this.#sync.dispose();
      this.#sync = this.#startSync(
        Schema.of("rejoin", this.#game, this.#sync.schema.protocol),
      );
    }
    if (this.#status === "closed") return;
    if (this.#status === "playing") this.#presses.advance(dt);
    // Capped, so that a stall on the client does not count as silence from the server.
    this.#quietSeconds += Math.min(dt, STALL_SECONDS);
    if (dt <= STALL_SECONDS) this.#silentSeconds += dt;
    if (!this.#link && this.#quietSeconds >= this.#retrySeconds) this.#reopen();
    else if (this.#quietSeconds > this.#options.timeout) this.#loseConnection(Disconnects.timedOut);
  }
}

/** Takes a new WebSocket from its `HELLO` to a room, or refuses it. */
import type { IncomingMessage } from "node:http";
import { messageOf, show } from "../errors/checks.ts";
import { HELLO, pack, WIRE_VERSION } from "../net/protocol/messages.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import { type Hello, playerIdOf, readHello } from "../net/server/hello.ts";
import { AddressCounts, JoinLimits, limitFor } from "./address_limits.ts";
import type { ClientSocket } from "./client_socket.ts";
import { quote } from "./log.ts";
import type { Identity } from "./options.ts";
import type { RoomContext } from "./room.ts";
import { DEFAULT_ROOM, type Rooms } from "./rooms.ts";
import { TimeoutError, withTimeout } from "./timeout.ts";

const HELLO_SECONDS = 5;
const MAX_PLAYER_ID_LENGTH = 256;

/** A client retries after these, and gives up after any other refusal. */
const TEMPORARY_REASONS: readonly string[] = [
  ServerReasons.stopped,
  ServerReasons.busy,
  ServerReasons.noHello,
  ServerReasons.joiningTooOften,
  ServerReasons.roomFailed,
];

/** The client is told the reason. The detail and the cause are only for the log. */
class Refusal extends Error {
  constructor(readonly reason: string, readonly detail?: string, cause?: unknown) {
    super(reason, { cause });
  }
}

export class Admission {
  /** Every WebSocket that has not closed. */
  readonly sockets = new Set<ClientSocket>();
  readonly joinLimits: JoinLimits;
  /** The sockets that have not reached a room. */
  readonly #pending = new Set<ClientSocket>();
  readonly #connectionCounts = new AddressCounts();
  readonly #context: RoomContext;
  readonly #rooms: Rooms;
  readonly #stopping: AbortSignal;

  constructor(context: RoomContext, rooms: Rooms, stopping: AbortSignal) {
    this.joinLimits = new JoinLimits(context.settings);
    this.#context = context;
    this.#rooms = rooms;
    this.#stopping = stopping;
    stopping.addEventListener("abort", () => {
      for (const socket of this.#pending) socket.abort(ServerReasons.stopped, true);
    });
  }

  /** It never rejects. */
  async receive(socket: ClientSocket, request: IncomingMessage): Promise<void> {
    this.#pending.add(socket);
    try {
      this.#count(socket);
      await this.#admit(socket, request);
    } catch (error) {
      if (!socket.isOpen) return;
      const { reason, detail, cause } = error instanceof Refusal
        ? error
        : new Refusal(ServerReasons.roomFailed, messageOf(error));
      const lines = reason === ServerReasons.otherGame ? this.#rooms.clientSchema.lines : undefined;
      this.#context.reporter.refused(socket.address, reason, detail, cause);
      socket.abort(reason, TEMPORARY_REASONS.includes(reason), lines);
    } finally {
      this.#pending.delete(socket);
    }
  }

  #count(socket: ClientSocket): void {
    const { settings } = this.#context;
    const { address } = socket;
    if (this.#stopping.aborted) throw new Refusal(ServerReasons.stopped);
    const limit = limitFor(address, settings, "maxConnectionsPerAddress");
    if (this.#connectionCounts.of(address) >= limit) {
      throw new Refusal(ServerReasons.tooManyFromAddress);
    }
    if (this.sockets.size >= settings.limits.maxConnections) throw new Refusal(ServerReasons.busy);
    this.sockets.add(socket);
    this.#connectionCounts.add(address, 1);
    socket.closed.then(() => {
      this.sockets.delete(socket);
      this.#connectionCounts.add(address, -1);
    });
  }

  /** The client may go away during any of its waits. */
  async #admit(socket: ClientSocket, request: IncomingMessage): Promise<void> {
    const hello = await this.#readHello(socket);
    const helloAt = performance.now();
    const query = /\?(.*)/.exec(request.url ?? "")?.[1];
    const name = new URLSearchParams(query).get("room") || DEFAULT_ROOM;
    if (!this.#rooms.isValidName(name)) throw new Refusal(ServerReasons.noSuchRoom, quote(name));
    const refusal = await this.joinLimits.waitForTurn(socket);
    if (refusal !== undefined) throw new Refusal(refusal);
    const identity = await this.#identify(socket, request, hello, name);
    if (!socket.isOpen) return;
    if (!this.#rooms.isActive(name)) this.#checkMayStart(socket, name);
    const room = await this.#rooms.open(name);
    if (!socket.isOpen) return;
    // The client has kept stepping. With its old tick, the room would delay its input by the wait.
    const waitedTicks = (performance.now() - helloAt) / 1000 / room.game.world.clock.fixedDelta;
    room.accept(socket, identity);
    socket.deliverEarlyMessages(packHello(hello, hello.tick + Math.round(waitedTicks)));
  }

  async #readHello(socket: ClientSocket): Promise<Hello> {
    const { maxMessageBytes, timeout } = this.#context.settings.limits;
    const seconds = Math.min(HELLO_SECONDS, timeout);
    const message = await withTimeout(socket.firstMessage, seconds, this.#stopping).catch(() => {});
    if (message === undefined) throw new Refusal(ServerReasons.noHello);
    const hello = readHello(typeof message === "string" ? undefined : message, maxMessageBytes);
    if ("refusal" in hello) throw new Refusal(hello.refusal);
    const { fingerprint } = this.#rooms.clientSchema;
    if (hello.fingerprint === fingerprint) return hello;
    // A client sends only a hash of its protocol, so only it can compare the two.
    throw new Refusal(
      ServerReasons.otherGame,
      `its protocol's fingerprint is ${show(hello.fingerprint)}, not ${show(fingerprint)}. ` +
        "Its NetClient's reason names the difference",
    );
  }

  async #identify(
    { address }: ClientSocket,
    request: IncomingMessage,
    { name, secret, credentials = "" }: Hello,
    room: string,
  ): Promise<Identity | undefined> {
    const { identify, limits } = this.#context.settings;
    if (!identify) return undefined;
    const playerId = secret === undefined ? undefined : playerIdOf(secret);
    let identity: Identity | undefined;
    try {
      const headers = headersOf(request);
      const answer = identify({
        credentials,
        name,
        playerId,
        headers,
        address: address.text,
        room,
      });
      identity = await withTimeout(Promise.resolve(answer), limits.identifyTime, this.#stopping);
    } catch (error) {
      if (error instanceof TimeoutError) {
        throw new Refusal(ServerReasons.busy, `identify took over ${limits.identifyTime} s`);
      }
      const message = withoutSecrets(messageOf(error), credentials, request);
      throw new Refusal(ServerReasons.notIdentified, `identify threw: ${message}`, error);
    }
    if (!identity) throw new Refusal(ServerReasons.notIdentified);
    if (isIdentity(identity)) return identity;
    const result = describeResult(identity);
    const rule = `{ playerId, name? } with a string id of 1 to ${MAX_PLAYER_ID_LENGTH} characters`;
    throw new Refusal(ServerReasons.notIdentified, `identify must return ${rule}, not ${result}`);
  }

  #checkMayStart({ address }: ClientSocket, name: string): void {
    const { settings, seatCounts } = this.#context;
    const detail = `room ${quote(name)}`;
    if (seatCounts.of(address) >= limitFor(address, settings, "maxSeatsPerAddress")) {
      throw new Refusal(ServerReasons.tooManyFromAddress, detail);
    }
    const refusal = this.#rooms.refusalToStart(name);
    if (refusal !== undefined) throw new Refusal(refusal, detail);
    if (this.#rooms.wouldAdd(name) && !this.joinLimits.tryAddRoom(address)) {
      throw new Refusal(
        ServerReasons.tooManyRooms,
        `${detail}, too many new ones from this address`,
      );
    }
  }
}

function packHello({ fingerprint, name, token, secret }: Hello, tick: number): Uint8Array {
  return pack([HELLO, WIRE_VERSION, fingerprint, name, token, tick, secret]);
}

function isIdentity({ playerId, name }: Identity): boolean {
  return typeof playerId === "string" && playerId !== "" &&
    playerId.length <= MAX_PLAYER_ID_LENGTH && (name === undefined || typeof name === "string");
}

/** No string is shown, because it may be the credentials. */
function describeResult(result: unknown): string {
  const describe = (value: unknown): string => {
    if (typeof value === "string") return `a string of ${value.length} characters`;
    const isNumber = typeof value === "number" || typeof value === "bigint";
    return isNumber ? `the number ${value}` : show(value);
  };
  if (typeof result !== "object") return describe(result);
  const { playerId, name } = result as Identity;
  return isIdentity({ playerId })
    ? `one whose name is ${describe(name)}`
    : `one whose playerId is ${describe(playerId)}`;
}

function headersOf(request: IncomingMessage): Headers {
  const headers = new Headers();
  for (const [key, value] of Object.entries(request.headers)) headers.set(key, String(value));
  return headers;
}

/** An error's message may quote what the client presented. */
function withoutSecrets(message: string, credentials: string, request: IncomingMessage): string {
  const { cookie = "", authorization = "" } = request.headers;
  const parts = `${credentials} ${cookie} ${authorization}`.split(/[\s;=:.]/);
  const secrets = [credentials, encodeURIComponent(credentials.toWellFormed())]
    .concat(parts.filter((part) => part.length >= 6));
  return secrets.filter(Boolean).reduce((text, part) => text.replaceAll(part, "***"), message);
}

import { NetClient, type NetClientOptions, type Transport } from "@basalt/core/net";
import { type ServerOptions, startServer } from "@basalt/core/server";
import { assert } from "@std/assert";
import { type IncomingHttpHeaders, request } from "node:http";
import type { Writable } from "node:stream";
import { WebSocket as NodeWebSocket } from "ws";
import { BYE, unpack } from "../../core/net/protocol/messages.ts";
import { bootTally, Member, TALLY, Tally, TALLY_SERVER } from "./tally.ts";

export function tempFolder() {
  const path = Deno.makeTempDirSync();
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

export async function startTally(options: Partial<ServerOptions> = {}) {
  const lines: string[] = [];
  const log = (line: string) => void lines.push(line);
  const server = await startServer({ ...TALLY_SERVER, port: 0, log, ...options });
  const count = (pattern: RegExp) => lines.filter((line) => pattern.test(line)).length;
  return { ...server, lines, count };
}

/** What a proxy would add for a client at this address. */
export const from = (address: string) => ({ "x-forwarded-for": address });

type JoinOptions = Omit<NetClientOptions, "connect"> & {
  readonly headers?: Record<string, string>;
  readonly ca?: string;
};

/** Clients on real sockets, which run only while a test waits. */
export class Clients {
  readonly #games: ReturnType<typeof bootTally>[] = [];
  readonly #sockets: NodeWebSocket[] = [];
  readonly #closings: Promise<unknown>[] = [];

  /** A bare WebSocket, which notes the reason that it is given for being closed. */
  open(url: string, options: object = {}) {
    const socket = Object.assign(new NodeWebSocket(url, options), {
      bye: undefined as string | undefined,
      isClosed: false,
    });
    socket.on("error", () => {}).on("message", (data: ArrayBuffer) => {
      const [kind, reason] = unpack(new Uint8Array(data)) as [number, string];
      if (kind === BYE) socket.bye = reason;
    });
    this.#sockets.push(socket);
    this.#closings.push(new Promise((resolve) => socket.on("close", resolve)));
    socket.on("close", () => socket.isClosed = true);
    return socket as typeof socket & Transport & { readonly _socket: Writable };
  }

  join(url: string | (() => string), { headers, ca, ...options }: JoinOptions = {}) {
    const game = bootTally();
    const sockets: ReturnType<Clients["open"]>[] = [];
    const connect = () => {
      sockets.push(this.open(typeof url === "string" ? url : url(), { headers, ca }));
      return sockets.at(-1)!;
    };
    const client = new NetClient(game, TALLY, { connect, timeout: 120, ...options });
    const { world } = game;
    this.#games.push(game);
    return {
      client,
      sockets,
      tally: () => world.resource(Tally),
      members: () => world.query(Member).entities().map((entity) => world.get(entity, Member)),
    };
  }

  /** Joins, and waits until it is playing or has been refused for good. */
  async enter(url: string | (() => string), options: JoinOptions = {}) {
    const member = this.join(url, options);
    await this.until(() => member.client.status === "closed" || member.members().length > 0);
    return member;
  }

  /** The `HELLO` that a client would send. */
  hello(): Uint8Array {
    using game = bootTally();
    const sent: Uint8Array[] = [];
    const transport = { send: (bytes: Uint8Array) => void sent.push(bytes), onmessage: null };
    new NetClient(game, TALLY, { connect: () => transport });
    game.step(2);
    return sent[0];
  }

  /** Steps them all until something is so. */
  async until(isSo: () => unknown) {
    const deadline = Date.now() + 60_000;
    while (!await isSo()) {
      assert(Date.now() < deadline, `it never came about that ${isSo}`);
      for (const game of this.#games) game.step();
      await new Promise((resolve) => setTimeout(resolve, 16));
    }
  }

  async [Symbol.asyncDispose]() {
    for (const game of this.#games) game.dispose();
    for (const socket of this.#sockets) socket.terminate();
    await Promise.all(this.#closings);
  }
}

export const UPGRADE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": btoa("sixteen letters."),
};

/** Unlike `fetch`, it sends any path and any headers as they are. */
export function get(port: number, path: string, headers: Record<string, string> = {}) {
  type Answer = { status: number; text: string; headers: IncomingHttpHeaders };
  return new Promise<Answer>((resolve, reject) => {
    request({ host: "127.0.0.1", port, path, headers, agent: false })
      .on(
        "upgrade",
        ({ headers }, socket) =>
          socket.on("close", () => resolve({ status: 101, text: "", headers })).destroy(),
      )
      .on("response", (response) => {
        let text = "";
        response.on("data", (chunk) => text += chunk)
          .on(
            "end",
            () => resolve({ status: response.statusCode!, text, headers: response.headers }),
          );
      })
      .on("error", reject).end();
  });
}

export async function metric(port: number, name: string): Promise<number | undefined> {
  const { text } = await get(port, "/metrics");
  const line = text.split("\n").find((line) => line.startsWith(`basalt_${name} `));
  return line === undefined ? undefined : Number(line.split(" ").at(-1));
}

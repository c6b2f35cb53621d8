/** The HTTP server: WebSocket upgrades, `/healthz`, `/metrics` and the site. */
import type { Buffer } from "node:buffer";
import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import http, { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import https from "node:https";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { attempt, messageOf } from "../errors/checks.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import { HELLO_EXTRA_BYTES } from "../net/server/hello.ts";
import { AddressCounts, limitFor } from "./address_limits.ts";
import { AddressRanges, clientAddress, parseAddress } from "./addresses.ts";
import { ClientSocket, LimitedWebSocket, type Outbox } from "./client_socket.ts";
import { METRICS_TYPE } from "./metrics.ts";
import { isLiteralHost, mayJoinFrom } from "./origins.ts";
import type { Reporter } from "./reporter.ts";
import type { Settings } from "./settings.ts";
import { openSite, type Site } from "./site.ts";
import { type ServerOptions, WebSocketServer } from "./ws.ts";

/** How long a client gets to read its last messages and answer the closing handshake. */
const CLOSE_MS = 1000;
/** TCP connections have this multiple of the WebSocket limits, to leave room for pages and refusals. */
const TCP_FACTOR = 4;
const TEXT_TYPE = "text/plain; charset=utf-8";
const OTHER_SITE = "Pages of that site may not join. See the server's --origin\n";
const FORWARDING_HEADERS = ["x-forwarded-for", "x-real-ip", "forwarded"];

/** The address is in use, is not this machine's, or is forbidden. */
export class ListenError extends Error {}

export interface ListenerOwner {
  readonly outbox: Outbox;
  readonly reporter: Reporter;
  onSocket(socket: ClientSocket, request: IncomingMessage): void;
  metrics(): string;
}

export class Listener {
  readonly #settings: Settings;
  readonly #owner: ListenerOwner;
  readonly #server: http.Server;
  readonly #webSockets: WebSocketServer;
  readonly #site: Site | undefined;
  readonly #proxies: AddressRanges;
  readonly #metricsReaders: AddressRanges;
  readonly #connections = new Set<Duplex>();
  readonly #connectionCounts = new AddressCounts();
  readonly #webSocketClosings = new Set<Promise<void>>();

  /** Throws if the site or the certificate cannot be read. */
  constructor(settings: Settings, owner: ListenerOwner) {
    this.#settings = settings;
    this.#owner = owner;
    this.#site = settings.site === undefined ? undefined : openSite(settings.site);
    this.#proxies = new AddressRanges(settings.trustedProxies);
    this.#metricsReaders = new AddressRanges(settings.metricsFrom);
    this.#webSockets = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: this.#maxPayload,
      closeTimeout: CLOSE_MS,
      WebSocket: LimitedWebSocket,
    } as ServerOptions);
    this.#server = createServer(settings)
      .on("connection", (connection) => this.#count(connection))
      .on("request", (request, response) => this.#respond(request, response))
      .on("upgrade", (request, connection, head) => this.#upgrade(request, connection, head));
  }

  get #maxPayload(): number {
    return this.#settings.limits.maxMessageBytes + HELLO_EXTRA_BYTES;
  }

  /** Resolves with the WebSocket URL and the port. */
  listen(): Promise<{ url: string; port: number }> {
    const { host, port, tls } = this.#settings;
    const name = host.includes(":") ? `[${host}]` : host;
    return new Promise<{ url: string; port: number }>((resolve, reject) => {
      // `listen` would throw this in a later turn, where nothing can catch it.
      if (
        Deno.permissions.requestSync({ name: "net", host: `${name}:${port}` }).state !== "granted"
      ) {
        throw new Error("it needs net access. Run it again with --allow-net");
      }
      // It stays attached, since failing to accept one connection must not end the process.
      this.#server.on("error", reject);
      this.#server.listen(port, host, () => {
        const { port } = this.#server.address() as AddressInfo;
        resolve({ url: `${tls ? "wss" : "ws"}://${name}:${port}/`, port });
      });
    }).catch((cause) => {
      throw new ListenError(`Cannot listen on ${name}:${port}: ${messageOf(cause)}`, { cause });
    });
  }

  /** Call it once every WebSocket has been told to close, which then takes at most `CLOSE_MS`. */
  async close(): Promise<void> {
    this.#server.close();
    await Promise.all(this.#webSocketClosings);
    await Promise.all(
      [...this.#connections].map((connection) =>
        new Promise((resolve) => connection.once("close", resolve).destroy())
      ),
    );
  }

  #count(connection: Socket): void {
    const address = parseAddress(connection.remoteAddress);
    const limit = this.#proxies.has(address)
      ? Infinity
      : limitFor(address, this.#settings, "maxConnectionsPerAddress");
    const isBusy = this.#connections.size >= TCP_FACTOR * this.#settings.limits.maxConnections;
    if (isBusy || this.#connectionCounts.of(address) >= TCP_FACTOR * limit) {
      const reason = isBusy ? ServerReasons.busy : ServerReasons.tooManyFromAddress;
      this.#owner.reporter.refused(address, reason);
      return void connection.destroy();
    }
    this.#connections.add(connection);
    this.#connectionCounts.add(address, 1);
    connection.once("close", () => {
      this.#connections.delete(connection);
      this.#connectionCounts.add(address, -1);
    });
  }

  #upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    const { outbox, reporter } = this.#owner;
    connection.on("error", () => connection.destroy());
    if (!this.#mayJoin(request)) {
      reporter.refusedOrigin(request.headers.origin!);
      return rejectUpgrade(connection, 403, OTHER_SITE);
    }
    const address = clientAddress(request, this.#proxies);
    this.#webSockets.handleUpgrade(request, connection, head, (webSocket) => {
      const socket = new ClientSocket(webSocket, address, outbox, this.#maxPayload);
      this.#webSocketClosings.add(socket.closed);
      socket.closed.then(() => this.#webSocketClosings.delete(socket.closed));
      this.#owner.onSocket(socket, request);
    });
  }

  #respond(request: IncomingMessage, response: ServerResponse): void {
    const answer = (status: number, text: string, type = TEXT_TYPE): void => {
      response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" });
      response.end(text);
    };
    const path = request.url?.split("?")[0];
    try {
      if (path === "/healthz") answer(200, "ok\n");
      else if (path === "/metrics") {
        if (this.#mayReadMetrics(request)) answer(200, this.#owner.metrics(), METRICS_TYPE);
        else answer(403, "You may not read the metrics. See the server's --metrics-from\n");
      } else if (this.#site) {
        if (request.method === "GET" || request.method === "HEAD") this.#site(request, response);
        else response.writeHead(405, { Allow: "GET, HEAD" }).end();
      } else if (this.#mayJoin(request)) {
        answer(426, "This is a Basalt game server. Join it with a WebSocket\n");
      } else {
        this.#owner.reporter.refusedOrigin(request.headers.origin!);
        answer(403, OTHER_SITE);
      }
    } catch (error) {
      this.#owner.reporter.log.writeLimited(`Cannot answer a request: ${messageOf(error)}`);
      response.destroy();
    }
  }

  #mayJoin({ headers }: IncomingMessage): boolean {
    return mayJoinFrom(headers, this.#settings.origins, this.#site !== undefined);
  }

  #mayReadMetrics(request: IncomingMessage): boolean {
    const address = clientAddress(request, this.#proxies);
    if (!this.#metricsReaders.has(address)) return false;
    if (!address.isLoopback) return true;
    // A proxy that is not trusted, or another site's page, would also connect from this machine.
    const isForwarded = FORWARDING_HEADERS.some((header) => header in request.headers);
    return !isForwarded && isLiteralHost(request.headers.host);
  }
}

function createServer({ tls, limits }: Settings): http.Server {
  const milliseconds = Math.ceil(limits.timeout * 1000);
  const options = {
    headersTimeout: milliseconds,
    requestTimeout: milliseconds,
    connectionsCheckingInterval: Math.min(1000, milliseconds),
  };
  const server = tls === undefined
    ? http.createServer(options)
    : attempt(`use the certificate ${tls.cert} and the key ${tls.key}`, () => {
      const files = { cert: readFileSync(tls.cert, "utf8"), key: readFileSync(tls.key, "utf8") };
      // Deno would report a bad pair only to each client, as a failed handshake.
      if (!new X509Certificate(files.cert).checkPrivateKey(createPrivateKey(files.key))) {
        throw new Error("the key is not that of the certificate");
      }
      return https.createServer({ ...options, ...files, handshakeTimeout: milliseconds });
    });
  server.timeout = milliseconds;
  return server;
}

function rejectUpgrade(connection: Duplex, status: number, text: string): void {
  const lines = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    `Content-Type: ${TEXT_TYPE}`,
    `Content-Length: ${text.length}`,
  ];
  connection.end(`${lines.join("\r\n")}\r\n\r\n${text}`, () => connection.destroy());
}

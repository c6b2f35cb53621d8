import { assert, assertEquals } from "@std/assert";
import { once } from "node:events";
import { connect } from "node:net";
import { LEAVE, pack, unpack, WELCOME } from "../../core/net/protocol/messages.ts";
import { ServerReasons } from "../../core/net/protocol/reasons.ts";
import { NOISY } from "./tally.ts";
import { Clients, from, metric, startTally } from "./tally_fixtures.ts";

const PROXIED = { trustedProxies: ["127.0.0.1"] };

Deno.test("by default 32 clients play from loopback, and 16 from one other address", async () => {
  await using server = await startTally({ ...PROXIED, players: 64 });
  await using clients = new Clients();
  const locals = Array.from({ length: 32 }, () => clients.join(server.url));
  const house = Array.from(
    { length: 17 },
    (_, index) => clients.join(server.url, { headers: from(`2001:db8:0:1::${index}`) }),
  );
  const refused = () => house.filter(({ client }) => client.status === "closed");
  await clients.until(() => locals[0].members().length === 48 && refused().length === 1);
  assertEquals(refused()[0].client.reason, ServerReasons.tooManyFromAddress);
  const neighbour = await clients.enter(server.url, { headers: from("2001:db8:0:2::1") });
  assertEquals(neighbour.client.status, "playing");
});

Deno.test("an address's seats are counted over all rooms, and a reserved one makes way", async () => {
  const limits = { maxSeatsPerAddress: 2, maxJoinRatePerAddress: 100, maxNewRoomsPerAddress: 1 };
  await using server = await startTally({ ...PROXIED, rooms: 9, limits });
  await using clients = new Clients();
  const enter = (room: string, address: string, secret?: string) =>
    clients.enter(`${server.url}?room=${room}`, { headers: from(address), secret });
  await enter("a", "203.0.113.1", "a secret of enough letters");
  assertEquals((await enter("b", "203.0.113.1")).client.reason, ServerReasons.tooManyRooms);
  const lost = clients.open(server.url, { headers: from("::ffff:203.0.113.1") });
  lost.on("open", () => lost.send(clients.hello()));
  await clients.until(() => server.count(/joined/) === 2);
  for (const room of ["a", "default", "b"]) {
    const { client } = await enter(room, "203.0.113.1");
    assertEquals(client.reason, ServerReasons.tooManyFromAddress);
  }
  assertEquals((await enter("a", "203.0.113.1", "a secret of enough letters")).client.seat, 1);
  lost.terminate();
  await clients.until(async () => await metric(server.port, "connections") === 1);
  assertEquals((await enter("default", "203.0.113.1")).client.status, "playing");
  assertEquals(await metric(server.port, "players"), 2);
});

Deno.test("connections are limited for each address and in total, whatever a stranger forwards", async () => {
  for (const trustedProxies of [[], ["127.0.0.0/8"]]) {
    const limits = { maxConnectionsPerAddress: 2, maxConnections: 3 };
    await using server = await startTally({ trustedProxies, limits });
    await using clients = new Clients();
    const reasons: unknown[] = [];
    for (const last of [1, 1, 1, 2, 3]) {
      const headers = from(`198.51.100.${reasons.length}, 203.0.113.${last}`);
      const { client, sockets } = clients.join(server.url, { headers });
      await clients.until(() => client.status === "playing" || sockets[0]?.isClosed);
      reasons.push(sockets[0].bye);
    }
    const { tooManyFromAddress: tooMany, busy } = ServerReasons;
    const rest = trustedProxies.length > 0 ? [undefined, busy] : [tooMany, tooMany];
    assertEquals(reasons, [undefined, undefined, tooMany, ...rest]);
  }
});

for (const place of ["203.0.113.1", "203.0.113.2"]) {
  Deno.test(`two connections that join and leave in a loop do not keep out ${place}`, async () => {
    const limits = { maxJoinRate: 2, maxJoinRatePerAddress: 2, maxSeatsPerAddress: 30 };
    await using server = await startTally({ ...PROXIED, players: 4, limits });
    await using clients = new Clients();
    const hello = clients.hello();
    let isLooping = true;
    async function loop(): Promise<void> {
      while (isLooping) {
        const socket = clients.open(server.url, { headers: from("203.0.113.1") });
        socket.on("open", () => socket.send(hello)).on("message", (data: Uint8Array) => {
          if ((unpack(data) as number[])[0] === WELCOME) socket.send(pack([LEAVE]));
        });
        await once(socket, "close");
      }
    }
    const loops = [loop(), loop()];
    try {
      // By now they have used up the burst of 24.
      await clients.until(() => server.count(/joined/) >= 28);
      const newcomer = await clients.enter(server.url, { name: "New", headers: from(place) });
      assertEquals([newcomer.client.status, newcomer.sockets.length], ["playing", 1]);
    } finally {
      isLooping = false;
      await Promise.all(loops);
    }
  });
}

Deno.test("an oversized message is refused at its header, and the client is told why", async () => {
  await using server = await startTally();
  await using clients = new Clients();
  // A masked binary frame that announces 32 MiB. None of its payload is ever sent.
  const header = Uint8Array.of(0x82, 0xff, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0);
  const stranger = clients.open(server.url);
  stranger.on("open", () => stranger._socket.write(header));
  const ann = await clients.enter(server.url);
  ann.sockets[0]._socket.write(header);
  const bob = await clients.enter(server.url);
  bob.sockets[0].send(new Uint8Array(8 << 20));
  await clients.until(() =>
    stranger.isClosed && [ann, bob].every(({ client }) => client.status === "closed")
  );
  for (const reason of [stranger.bye, ann.client.reason, bob.client.reason]) {
    assert(/^it sent \d+ bytes at once, and the limit is 1024$/.test(reason!), reason);
  }
  await clients.until(() => server.count(/is gone: it sent/) === 2);
});

Deno.test("floods of pings, pongs or early messages end their connection", async () => {
  await using server = await startTally({
    identify: ({ name }) => name ? { playerId: name } : new Promise(() => {}),
    limits: { identifyTime: 999, timeout: 999 },
  });
  await using clients = new Clients();
  for (const kind of ["ping", "pong"] as const) {
    const { sockets: [socket] } = await clients.enter(server.url, { name: kind });
    for (let count = 0; count < 300; count++) socket[kind]();
    await clients.until(() => socket.isClosed);
  }
  const eager = clients.open(server.url);
  const hello = clients.hello();
  eager.on("open", () => Array.from({ length: 100 }, () => eager.send(hello)));
  await clients.until(() => eager.bye === ServerReasons.tooManyMessages);
});

Deno.test("silent and dribbling connections are ended", async () => {
  await using server = await startTally({ limits: { timeout: 0.3 } });
  await using clients = new Clients();
  const open = () => connect(server.port, "127.0.0.1").on("error", () => {}).resume();
  const silent = open();
  const dribbling = open();
  const webSocket = clients.open(server.url);
  dribbling.write("GET / HTTP/1.1\r\nX: ");
  await clients.until(() => {
    dribbling.write("x");
    return silent.closed && dribbling.closed && webSocket.isClosed;
  });
  assertEquals(webSocket.bye, ServerReasons.noHello);
});

Deno.test("bare TCP connections are limited too, and the log of a flood is bounded", async () => {
  await using server = await startTally({ limits: { maxConnectionsPerAddress: 2, timeout: 999 } });
  await using clients = new Clients();
  const open = () => connect(server.port, "127.0.0.1").on("error", () => {}).resume();
  const sockets = Array.from({ length: 50 }, open);
  await clients.until(() => sockets.filter(({ closed }) => closed).length === 42);
  await server.close();
  await clients.until(() => sockets.every(({ closed }) => closed));
  assertEquals(server.count(/^Refused 127.0.0.1: /), 10);
  assertEquals(server.lines.at(-1), "Refusals left out of the log: 32");
});

Deno.test("a client that does not read is dropped for what is queued, long before any timeout", async () => {
  await using server = await startTally({ limits: { timeout: 999, rejoinTime: 0.01 } });
  await using clients = new Clients();
  const ann = await clients.enter(server.url);
  ann.client.send(NOISY);
  ann.sockets[0].pause();
  await clients.until(() => server.count(/is gone: it could not keep up/));
  await clients.until(async () => await metric(server.port, "connections") === 0);
});

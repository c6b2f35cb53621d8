import { Game, type GameBuilder } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol, type Transport } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { installVoxels, voxelEdits, Voxels } from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import { blocksOf, editsNear, endlessPlain, Player, scramble } from "./voxel_fixtures.ts";

const RULES = protocol("Blocks", {
  player: Player,
  components: [Player, Transform],
  streams: [voxelEdits()],
});

/** Makes a transport queue what it is sent. The returned function lets some bytes through. */
function throttle(transport: Transport, isQueueHidden: boolean): (byteCount: number) => void {
  const send = transport.send.bind(transport);
  const queue: Uint8Array<ArrayBuffer>[] = [];
  const link = Object.assign(isQueueHidden ? {} : transport, { bufferedAmount: 0 });
  let credit = 0;
  transport.send = (bytes) => {
    queue.push(bytes.slice());
    link.bufferedAmount += bytes.length;
  };
  return (byteCount) => {
    credit = Math.min(credit + byteCount, link.bufferedAmount);
    while (queue.length > 0 && queue[0].length <= credit) {
      credit -= queue[0].length;
      link.bufferedAmount -= queue[0].length;
      send(queue.shift()!);
    }
  };
}

/** One client on a slow link, and a server with `chunkCount` chunks of 4 KB for it to fetch. */
function startDownload(bytesPerSecond: number, chunkCount: number, isQueueHidden = false) {
  const features = [
    (game: GameBuilder) => game.register({ Player }),
    installVoxels(() => endlessPlain()),
  ];
  const host = Game.boot({ features });
  const game = Game.boot({ features });
  for (let chunk = 0; chunk < chunkCount; chunk++) {
    scramble(blocksOf(host), [chunk % 20, 1, Math.floor(chunk / 20)]);
  }
  const player = host.world.spawn([new Player(1), Transform({ x: 8, y: 14, z: 8 })]);
  const server = new NetServer(host, RULES);
  const network = new LocalNetwork({ latency: 0.05 });
  const links: ReturnType<typeof throttle>[] = [];
  function accept(transport: Transport): void {
    links.push(throttle(transport, isQueueHidden));
    server.accept(transport);
  }
  new NetClient(game, RULES, { connect: () => network.connect({ accept }) });
  return {
    host,
    game,
    server,
    player,
    run(seconds: number): void {
      for (let tick = 0; tick < 60 * seconds; tick++) {
        network.step([host, game]);
        links.at(-1)?.(bytesPerSecond / 60);
      }
      assert(links.length === 1 && server.guests[0].isConnected, "the client was dropped");
    },
    [Symbol.dispose]: () => [host, game].forEach((each) => each.dispose()),
  };
}

Deno.test("a slow client fetches more than maxBufferedBytes of chunks at its link's speed", () => {
  using net = startDownload(20_000, 340);
  net.run(85);
  assert(net.server.guests[0].bytesSent > 1.25 * 2 ** 20);
  const [got, wanted] = [net.game, net.host].map((game) => editsNear(game, [0, 0, 0], Infinity));
  assertEquals(got.length, wanted.length);
  assert(got.every((chunk, index) => chunk === wanted[index]));
});

Deno.test("a slow client is not dropped when its queue is in a proxy", () => {
  using net = startDownload(20_000, 160, true);
  net.run(45);
  assertEquals(blocksOf(net.game).toJson().edits.length, 160);
});

Deno.test("new edits and the ground do not wait behind a slow download", () => {
  using net = startDownload(10_000, 80);
  net.run(5);
  blocksOf(net.host).edit(8, 5, 8, "sand");
  Object.assign(net.host.world.get(net.player, Transform), { x: 312, y: 33, z: 56 });
  net.run(3);
  assertEquals(blocksOf(net.game).get(8, 5, 8), Voxels.sand);
  assertEquals(blocksOf(net.game).get(312, 31, 56), blocksOf(net.host).get(312, 31, 56));
  assert(blocksOf(net.game).toJson().edits.length < 40, "the download has nearly ended");
});

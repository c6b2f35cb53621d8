import { Game } from "@basalt/core";
import { NetClient } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { fileURLToPath } from "node:url";
import { materialAt } from "../../examples/frontier/blocks.ts";
import { follow, type Plan } from "../../examples/frontier/bot.ts";
import { BlockPlaced } from "../../examples/frontier/events.ts";
import { frontier, STARTING_KIT } from "../../examples/frontier/game.ts";
import { Inventory } from "../../examples/frontier/items.ts";
import { FRONTIER } from "../../examples/frontier/online.ts";
import { Player } from "../../examples/frontier/players.ts";
import { startProgram } from "../browser/program.ts";
import { rapier } from "./fixtures.ts";

const SERVER = fileURLToPath(new URL("../../examples/frontier/server.ts", import.meta.url));

/** Starts the real server on a folder, and joins it as the same player every time. */
async function visit(folder: string) {
  const flags = ["--world", `${folder}/world`, "--site", `${folder}/site`, "--port", "0"];
  const server = startProgram(["run", "-A", SERVER, ...flags]);
  const [, url] = await server.says(/Serving .* at (ws\S+)\n/);
  const game = Game.boot({ features: frontier({ rapier, players: 0 }) });
  const closings: Promise<unknown>[] = [];
  function connect(): WebSocket {
    const socket = new WebSocket(url);
    closings.push(new Promise((resolve) => socket.addEventListener("close", resolve)));
    return socket;
  }
  const client = new NetClient(game, FRONTIER, { connect, secret: "x".repeat(16), timeout: 120 });
  return {
    server,
    world: game.world,
    async play(plan: Plan, isDone: () => unknown): Promise<void> {
      const deadline = Date.now() + 120_000;
      while (client.character === undefined || !isDone()) {
        assert(Date.now() < deadline, `it never came about that ${isDone}`);
        if (client.character !== undefined) follow(game.world, client.character, 0, plan);
        game.step();
        await new Promise((resolve) => setTimeout(resolve, 16));
      }
    },
    async [Symbol.asyncDispose]() {
      game.dispose();
      await Promise.all([server.end(), ...closings]);
    },
  };
}

async function playAndCrash(folder: string) {
  await using first = await visit(folder);
  const { world, play } = first;
  const at = () => world.single(Transform);
  await play({ walk: 1 }, () => at().z < -2.5);
  const stoppedAt = world.tick;
  await play({}, () => world.tick > stoppedAt + 60);
  let placed: BlockPlaced | undefined;
  const { x, y, z } = at();
  await play(
    { lookAt: [x, y, z + 0.5], hold: "torch", press: "use" },
    () => placed = world.events(BlockPlaced)[0],
  );
  await first.server.end("SIGKILL");
  return { voxel: placed!.voxel, z: at().z };
}

Deno.test("a server that is killed keeps the blocks, and a player's things and place", async () => {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.mkdirSync(`${folder}/site`);
    Deno.writeTextFileSync(`${folder}/site/index.html`, "<title>Frontier</title>");
    const { voxel, z } = await playAndCrash(folder);

    await using second = await visit(folder);
    const { world } = second;
    await second.play({}, () => materialAt(world, voxel) === "torch");
    assertEquals(world.single(Inventory).counts, { ...STARTING_KIT, torch: 5 });
    assertEquals(world.query(Player).count(), 1);
    assertAlmostEquals(world.single(Transform).z, z, 1);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});

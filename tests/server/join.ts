import { VoxelWorld } from "@basalt/voxel";
import { assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { Player } from "../../examples/sandbox/players.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { blocksOf, poseOf } from "../sandbox/online_fixtures.ts";
import { Crowd, startServer, tempFolder } from "./fixtures.ts";

/** One joins and digs, a second joins late and sees her fall in, and a signal saves it all. */
export async function checkJoining(signal: Deno.Signal, executable?: string) {
  using folder = tempFolder();
  // The Deno that runs the executable has no SQLite.
  await using server = await startServer(folder.path, executable ? ["--no-store"] : [], executable);
  await using crowd = new Crowd();
  const ann = crowd.join(server.url, { name: "<b>Ann</b>\n\x1b[2J" });
  await crowd.until(() => ann.client.character);
  assertEquals(blocksOf(ann.world), server.digest);
  const { x, y, z } = poseOf(ann.world, 1);
  ann.world.axes(Action).addDelta("lookY", -2);
  ann.world.buttons(Action).tap("dig");
  await crowd.until(() =>
    ann.world.resource(VoxelWorld).get(Math.floor(x), Math.floor(y - 0.5), Math.floor(z)) === 0
  );

  const bob = crowd.join(server.url);
  await crowd.until(() => bob.client.character && poseOf(bob.world, 1).y < y - 0.9);
  const names = bob.world.query(Player).entities().map((player) =>
    bob.world.get(player, Player).name
  );
  assertEquals(names.sort(), ["<b>Ann</b> [2J", "Player 2"]);
  const digest = blocksOf(bob.world);
  assertEquals(blocksOf(ann.world), digest);
  assertNotEquals(digest, server.digest);

  assertEquals(await server.end(signal), 0);
  assertStringIncludes(server.output, 'Seat 1 "<b>Ann</b> [2J" joined');
  assertStringIncludes(server.output, `Saved blocks ${digest}`);
  if (executable) return;
  await using again = await startServer(folder.path);
  assertEquals(again.digest, digest);
}

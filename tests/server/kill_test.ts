import { GameRandom, type Vec3 } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { assertEquals } from "@std/assert";
import { CommandObeyed, materialLeftBy } from "../../examples/sandbox/events.ts";
import { poseOf } from "../sandbox/online_fixtures.ts";
import { Crowd, smallWorld, startServer } from "./fixtures.ts";

Deno.test("twenty kills at random moments lose no confirmed edit", async () => {
  using folder = smallWorld();
  const random = new GameRandom(1);
  const confirmed = new Map<string, string>();
  // Each voxel is edited once, so that an edit which was kept but never confirmed hides no loss.
  const tried = new Set<string>();
  for (let kills = 0; kills <= 20; kills++) {
    // Saves come so often that some kills fall in one, or so seldom that the journal must do it all.
    await using server = await startServer(folder.path, [
      "--save-every",
      kills % 2 ? "0.02" : "30",
    ]);
    await using crowd = new Crowd();
    const { game, world, client } = crowd.join(server.url);
    await crowd.until(() => client.character);
    const blocks = world.resource(VoxelWorld);
    const at = (key: string) => JSON.parse(key) as Vec3;
    for (const [key, material] of confirmed) {
      assertEquals(
        blocks.materials.get(blocks.get(...at(key))).name,
        material,
        `${key} after ${kills} kills`,
      );
    }
    if (kills === 20) break;

    const before = confirmed.size;
    game.watch(({ events }) => {
      for (const { command } of events.filter((event) => event instanceof CommandObeyed)) {
        confirmed.set(JSON.stringify(command.voxel), materialLeftBy(command));
      }
    });
    const edit = () => {
      const { x, y, z } = poseOf(world, 1);
      for (let count = 0; count < 3; count++) {
        const voxel = [x, y + 1, z].map((middle) =>
          Math.floor(middle + random.range(-5, 5))
        ) as Vec3;
        if (tried.has(JSON.stringify(voxel))) continue;
        tried.add(JSON.stringify(voxel));
        client.send(blocks.get(...voxel) ? { dig: voxel } : { build: voxel, material: "wood" });
      }
    };
    // Sparingly, so that a server which is slow to answer does not use up the voxels in reach.
    await crowd.until(() => confirmed.size > before + 3, () => world.tick % 4 === 0 && edit());
    setTimeout(() => server.process.kill("SIGKILL"), random.range(0, 150));
    await crowd.until(() => client.status !== "playing", edit);
    assertEquals((await server.process.status).signal, "SIGKILL");
  }
});

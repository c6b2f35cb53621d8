import { Game } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { installVoxels, VoxelWatcher, VoxelWorld } from "../mod.ts";

Deno.test("a watcher sees edits that the game has drained, and only what a restore changed", () => {
  const make = () => new VoxelWorld({ chunksX: 5, chunksY: 1, chunksZ: 1, terrain: { seed: 1 } });
  using game = Game.boot({ features: [installVoxels(make)] });
  const watcher = new VoxelWatcher();
  const blocks = () => game.world.resource(VoxelWorld);
  const changed = () => watcher.changesIn(blocks()).chunks.map(({ x }) => x);
  assertEquals(changed(), [0, 1, 2, 3, 4]);
  blocks().edit(5, 14, 5, "stone");
  game.step(20);
  assertEquals([changed(), changed()], [[0], []]);

  const snapshot = game.snapshot();
  blocks().edit(70, 14, 5, "stone");
  assertEquals(changed(), [4]);
  game.restore(snapshot);
  assertEquals(changed(), [4]);
  assertEquals(
    watcher.changesIn(new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1 })).chunks.length,
    2,
  );
});

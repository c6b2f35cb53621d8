import { Game } from "@basalt/core";
import { assertEquals, assertThrows } from "@std/assert";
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

Deno.test("an exact watcher reports a replaced world's differences as it would their edits", () => {
  const blocks = new VoxelWorld({ chunksX: 3, chunksY: 2, chunksZ: 3, terrain: { seed: 1 } });
  const watcher = new VoxelWatcher();
  watcher.changesIn(blocks);
  const copy = VoxelWorld.fromJson(blocks.toJson());
  copy.fillBox([17, 20, 22], [19, 25, 32], "stone");
  copy.edit(0, 31, 3, "sand");
  assertEquals(watcher.changesIn(copy, { exact: true }), copy.drainChanges());
  assertEquals(watcher.changesIn(blocks).surfaces.length, 18);
  assertThrows(() => watcher.changesIn(blocks, { exact: 1 as never }), Error, "true or false");
  assertThrows(() => watcher.changesIn(blocks, { exactly: true } as never), Error, "exactly");
});

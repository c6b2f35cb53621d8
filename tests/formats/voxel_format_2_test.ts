/** The files were written at voxel format 2. Every later version must open them: never write them again. */
import { Game } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { ChunkLoader, VoxelWorld } from "@basalt/voxel";
import { assertEquals } from "@std/assert";
import { FAR, ledges, materials, SPRING } from "./spring.ts";

const read = (name: string) => Deno.readFileSync(new URL(name, import.meta.url));
const JSON_SAVE = JSON.parse(new TextDecoder().decode(read("voxel_format_2.json")));

Deno.test("the voxel save of format 2 opens whole, and its water flows on", () => {
  const blocks = VoxelWorld.fromJson(JSON_SAVE, { materials, generators: [ledges] });
  assertEquals([blocks.isEndless, blocks.digest()], [true, "8bb56196487e50fb"]);
  assertEquals(blocks.toJson(), JSON_SAVE);
  assertEquals([blocks.blockAt(2, 14, 1).facing, blocks.blockAt(FAR, 14, -3).facing], [
    "east",
    "south",
  ]);
  assertEquals([17, 16].map((y) => blocks.blockAt(1, y, 0).level), [5, "falling"]);

  assertEquals(blocks.blockAt(FAR, 16, 0).level, undefined);
  blocks.stepFluids();
  assertEquals(blocks.blockAt(FAR, 16, 0).level, "falling");
});

Deno.test("the game save that holds format 2 opens, and goes on as its game does", () => {
  using game = Game.boot(SPRING);
  using unsaved = Game.boot(SPRING);
  game.load(read("voxel_format_2.basalt"));
  const { world } = game;
  assertEquals([game.digest(), world.resource(VoxelWorld).toJson()], [
    "afa5f9d929ccd54a",
    JSON_SAVE,
  ]);
  assertEquals(world.single(ChunkLoader).radius, 20);

  unsaved.step(world.tick);
  for (const each of [game, unsaved]) each.step(300);
  assertEquals(game.digest(), unsaved.digest());
  assertEquals(world.resource(VoxelWorld).digest(), "3a2c0937c01b49da");

  world.single(Transform).x = FAR;
  game.step(300);
  assertEquals(world.resource(VoxelWorld).toJson().flow, undefined);
});

import { capture } from "@basalt/backend/testing";
import { Game, type Vec3 } from "@basalt/core";
import { installRender } from "@basalt/render";
import { installVoxelRender, VoxelMeshes } from "@basalt/render/voxel";
import { Camera, Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { assert } from "@std/assert";

/** The built-in materials, above the terrain, with nothing else in view. */
function bootInSky([x, y, z]: Vec3, lookAt: Vec3) {
  const game = Game.boot({
    features: [
      installVoxels(() => VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7 } })),
      installRender(),
      installVoxelRender({ viewDistance: 8, light: true }),
    ],
  });
  game.world.spawn([Transform.from({ x, y, z, lookAt }), Camera]);
  return game;
}

Deno.test("shallow water over sand is blue, at noon and in the afternoon", async () => {
  using game = bootInSky([8, 124, 9], [8, 121, 8]);
  const blocks = game.world.resource(VoxelWorld);
  blocks.fillBox([4, 120, 4], [12, 121, 12], "sand");
  blocks.fillBox([4, 121, 4], [12, 122, 12], "water");
  for (const daylight of [1, 0.62]) {
    game.world.resource(VoxelMeshes).daylight = daylight;
    const { data } = await capture(game, { width: 8, height: 8 });
    const [red, green, blue] = data.slice(4 * (4 * 8 + 4));
    assert(green > red + 20 && blue > red + 65, `${[red, green, blue]} at ${daylight}`);
  }
});

Deno.test("a cross with no texture has its colour, a stalk and holes", async () => {
  using game = bootInSky([8.5, 120.5, 10], [8.5, 120.5, 8.5]);
  game.world.resource(VoxelWorld).edit(8, 120, 8, "flower");
  const { data } = await capture(game, { width: 64, height: 64 });
  const isYellow = (x: number, y: number) =>
    data[4 * (y * 64 + x)] > data[4 * (y * 64 + x) + 2] + 60;
  assert(isYellow(32, 32));
  assert(!isYellow(24, 18) && !isYellow(40, 18));
});

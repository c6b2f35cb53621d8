import type { World } from "@basalt/core";
import { placeInWorld, worldPoseOf } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Character } from "../character/character.ts";

/** Puts each character that is inside blocks on top of them. No collider could say which way is out. */
export function liftBuried(world: World, groundLayers: number): void {
  const blocks = world.resource(VoxelWorld);
  world.query(Character).each((entity, { options }) => {
    if ((options.collidesWith & groundLayers) === 0) return;
    const pose = worldPoseOf(world, entity), x = Math.floor(pose.x), z = Math.floor(pose.z);
    // A little above the feet, which may dip into the ground.
    const feet = Math.floor(pose.y + 0.1);
    if (!Number.isFinite(x + feet + z) || !blocks.isSolid(x, feet, z)) return;
    let y = feet + 1;
    for (let above = y; above < y + options.height; above++) {
      if (blocks.isSolid(x, above, z)) y = above + 1;
    }
    placeInWorld(world, entity, { ...pose, y });
  });
}

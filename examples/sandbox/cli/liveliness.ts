import type { Vec3, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { Crate } from "../crates/data/components.ts";
import { eyeRay } from "../players/aim.ts";
import { Player } from "../players/data/components.ts";
import { Walker } from "../walkers/data/components.ts";

/** Something makes a picture between these distances, and spoils it if it is nearer. */
const NEAR = 2.5;
const FAR = 20;
/** The cosine of the widest angle from the gaze that counts. */
const AHEAD = 0.8;
const SIGHTS = [{ type: Walker, height: 1, worth: 3 }, { type: Crate, height: 0, worth: 1 }];

/** How good a view the first player has, for choosing a screenshot's moment. */
export function liveliness(world: World): number {
  const blocks = world.resource(VoxelWorld);
  const { origin, direction } = eyeRay(world, world.query(Player).first()!);
  const underSky = origin[1] > blocks.heightAt(Math.floor(origin[0]), Math.floor(origin[2]));
  if (!underSky || raycast(blocks, origin, direction, 2 * NEAR)) return -Infinity;

  let score = 0;
  for (const { type, height, worth } of SIGHTS) {
    world.query(Transform).having(type).each((_entity, { x, y, z }) => {
      const to: Vec3 = [x - origin[0], y + height - origin[1], z - origin[2]];
      const distance = Math.hypot(...to);
      const along = to[0] * direction[0] + to[1] * direction[1] + to[2] * direction[2];
      if (distance < NEAR) score -= 1;
      else if (
        distance < FAR && along > AHEAD * distance && !raycast(blocks, origin, to, distance)
      ) {
        score += worth / distance;
      }
    });
  }
  return score;
}

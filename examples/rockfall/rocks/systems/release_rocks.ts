import type { Vec3, World } from "@basalt/core";
import { groundHeightAt, HALF_DEPTH, HALF_WIDTH, SLOPE_RUN } from "../../shared/arena.ts";
import { ROCK_RADII } from "../../shared/components.ts";
import { Standing } from "../../shared/standing.ts";
import { rockBundle } from "../data/bundles.ts";
import { BOULDER_SHARE, LAUNCH_SPEED, ROCKS_PER_SECOND } from "../data/config.ts";
import { Quarry } from "../data/quarry.ts";

export function releaseRocks(world: World): void {
  const { random } = world, quarry = world.resource(Quarry), { wave } = world.resource(Standing);
  for (quarry.due += wave * ROCKS_PER_SECOND * world.dt; quarry.due >= 1; quarry.due--) {
    const size = random.next() < wave * BOULDER_SHARE ? "boulder" : "stone";
    const radius = ROCK_RADII[size], room = HALF_WIDTH - radius, z = 2 - HALF_DEPTH - SLOPE_RUN;
    const at: Vec3 = [random.range(-room, room), groundHeightAt(z) + 1.5 * radius, z];
    world.spawn(rockBundle(random, size, at, [random.range(-1.5, 1.5), 0, LAUNCH_SPEED]));
  }
}

import { StrictMath, type World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Rock } from "../../shared/components.ts";
import { RockBroken } from "../../shared/events.ts";
import { Stall } from "../data/components.ts";
import { ABYSS_Y, STALL } from "../data/config.ts";

/** Removes rocks that fell off the edge, and those that stopped and would wall the player in. */
export function clearRocks(world: World): void {
  const physics = world.resource(Physics);
  world.query(Rock, Transform, Stall).each((rock, { size }, { x, y, z }, stall) => {
    if (y < ABYSS_Y) return world.despawn(rock);
    const slow = StrictMath.hypot(...physics.velocityOf(rock)) < STALL.speed;
    stall.seconds = slow ? stall.seconds + world.dt : 0;
    if (stall.seconds < STALL.seconds) return;
    world.emit(new RockBroken([x, y, z], size, "stalled", false));
    world.despawn(rock);
  });
}

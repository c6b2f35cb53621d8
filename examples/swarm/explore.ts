/** What `deno task swarm --explore` plays and checks. */
import type { ExploreModule } from "@basalt/core/batch";
import { Transform, Velocity } from "@basalt/scene";
import { installRules, Lure, Move, Orbit, POND_RADIUS, SWIM_SPEED } from "./swarm.tsx";

export const features = [installRules];

export const controls: ExploreModule["controls"] = [
  { actions: Move, axes: { x: [-1, 1], z: [-1, 1] } },
];

export const invariants: ExploreModule["invariants"] = {
  "the lure is over the pond"(world) {
    const { x, z } = world.get(world.single(Lure), Transform);
    return Math.max(Math.abs(x), Math.abs(z)) <= POND_RADIUS;
  },
  // It visits every fish, so it looks only twice a second.
  "no fish swims too fast": (world) =>
    world.tick % 30 !== 0 ||
    world.query(Velocity).having(Orbit).eachUntil((_fish, { vx, vz }) =>
        vx * vx + vz * vz > 2.01 * SWIM_SPEED * SWIM_SPEED
      ) === undefined,
};

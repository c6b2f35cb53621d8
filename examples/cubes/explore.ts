/** What `explore` plays and checks. Try `deno run --allow-read examples/cubes/main.ts --explore`. */
import type { World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { Transform } from "@basalt/scene";
import { Ball, Cube, installRules, Move, Round } from "./cubes.tsx";

export const features = [installRules];

export const controls: ExploreModule["controls"] = [
  { actions: Move, axes: { x: [-1, 1], z: [-1, 1] } },
];

export const invariants: ExploreModule["invariants"] = {
  "each caught cube is replaced": (world) => world.query(Cube).count() === 6,
  "the ball is on the lawn"(world) {
    const { x, z } = world.get(world.single(Ball), Transform);
    return Math.max(Math.abs(x), Math.abs(z)) <= 5.5;
  },
};

export function isOver(world: World): boolean {
  return world.resource(Round).secondsLeft === 0;
}

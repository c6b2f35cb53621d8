/** What `deno task rockfall --explore` plays and checks. */
import type { World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { groundHeight, HALF_WIDTH, SLOPE_RUN, STRIP_DEPTH } from "./field.ts";
import { outcome, rockfall } from "./game.ts";
import { Action, MAX_LIVES, Player, positionOf, Rock, Standing, Status } from "./shared.ts";

/** On even seeds the bot plays while the random player rests, so that some games are long. */
export const features: ExploreModule["features"] = async ({ seed }) =>
  rockfall(await loadRapier(), { bot: Number(seed) % 2 === 0 });

export const controls: ExploreModule["controls"] = [
  { actions: Action, buttons: ["jump", "fire"], axes: { moveX: [-1, 1], moveZ: [-1, 1] } },
];

export const invariants: ExploreModule["invariants"] = {
  "the player is on the strip"(world) {
    const [x, y, z] = positionOf(world, world.single(Player));
    return Math.abs(x) < HALF_WIDTH && y > -0.1 && z > 0 && z < STRIP_DEPTH ||
      `it is at ${x}, ${y}, ${z}`;
  },
  "lives run out exactly when the game is lost"(world) {
    const { lives } = world.resource(Standing);
    return lives >= 0 && lives <= MAX_LIVES &&
      (lives === 0) === (world.state(Status) === Status.lost);
  },
  "no rock falls through the slope": (world) =>
    world.query(Transform).having(Rock).eachUntil((_rock, { x, y, z }) =>
      Math.abs(x) < HALF_WIDTH && z > -SLOPE_RUN && z < 0 && y < groundHeight(z)
    ) === undefined,
};

export function isOver(world: World): boolean {
  return outcome(world) !== undefined;
}

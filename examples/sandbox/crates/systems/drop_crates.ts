import type { Vec3, World } from "@basalt/core";
import { Collider, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { refuseCrate } from "../../shared/crate_requests.ts";
import { CrateWanted } from "../../shared/events.ts";
import { Figure, FIGURE_HEIGHT, FIGURE_RADIUS } from "../../shared/figure.ts";
import { Crate, crateBundle } from "../data/components.ts";
import { CRATE_SIZE, MAX_CRATES } from "../data/config.ts";

const BOX = Collider.box(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE);

/** Makes the crates that were asked for, where they fit and while there are not too many. */
export function dropCrates(world: World): void {
  const spare = MAX_CRATES - world.query(Crate).count();
  // Physics learns of a spawn only after this system, so it cannot keep these apart.
  const dropped: Readonly<Vec3>[] = [];
  for (const request of world.events(CrateWanted)) {
    const { middle } = request;
    if (dropped.length >= spare) refuseCrate(world, request, "there are too many");
    else if (isTaken(world, middle, dropped)) refuseCrate(world, request, "there is no room");
    else {
      world.spawn(crateBundle(middle));
      dropped.push(middle);
    }
  }
}

function isTaken(
  world: World,
  middle: Readonly<Vec3>,
  dropped: readonly Readonly<Vec3>[],
): boolean {
  return world.resource(Physics).overlap(BOX, middle).length > 0 || meetsFigure(world, middle) ||
    dropped.some((other) => other.every((at, axis) => Math.abs(at - middle[axis]) < CRATE_SIZE));
}

/** Walkers have no body for physics to find. */
function meetsFigure(world: World, [x, y, z]: Readonly<Vec3>): boolean {
  const half = CRATE_SIZE / 2;
  const across = half + FIGURE_RADIUS;
  return world.query(Transform).having(Figure).eachUntil((_entity, at) =>
    Math.abs(x - at.x) < across && Math.abs(z - at.z) < across && y + half > at.y &&
    y - half < at.y + FIGURE_HEIGHT
  ) !== undefined;
}

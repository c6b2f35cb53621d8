import type { Entity, World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { positionOf, Rock } from "../../shared/components.ts";
import { RockBroken, RockStruck } from "../../shared/events.ts";
import { clamp, HALF_WIDTH } from "../../shared/field.ts";
import { ROCK_RADIUS, type RockSize } from "../../shared/sizes.ts";
import { rockBundle } from "../data/bundles.ts";
import { SPLIT, SPLITS_INTO } from "../data/config.ts";

export function breakRocks(world: World): void {
  for (const { rock, by } of world.events(RockStruck)) {
    if (!world.isAlive(rock)) continue;
    const { size } = world.get(rock, Rock);
    const halves = by === "shot" ? SPLITS_INTO[size] : undefined;
    if (halves) split(world, rock, halves);
    world.emit(new RockBroken(positionOf(world, rock), size, by, halves !== undefined));
    world.despawn(rock);
  }
}

/** The halves part to either side, which opens a gap for whoever shot it. */
function split(world: World, rock: Entity, size: RockSize): void {
  const [x, y, z] = positionOf(world, rock);
  const [vx, vy, vz] = world.resource(Physics).velocityOf(rock);
  const { apart, up, kept } = SPLIT;
  // Corners reach beyond the radius, and must start clear of the other half and the walls.
  const reach = 1.15 * ROCK_RADIUS[size];
  const middle = clamp(x, HALF_WIDTH - 2 * reach);
  for (const side of [-1, 1]) {
    world.spawn(rockBundle(
      world.random,
      size,
      [middle + side * reach, y, z],
      [vx * kept + side * apart, vy * kept + up, vz * kept],
    ));
  }
}

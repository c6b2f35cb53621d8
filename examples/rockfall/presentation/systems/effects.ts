import type { World } from "@basalt/core";
import { ripple, scatter } from "../../../common/effects.ts";
import {
  PickupCollected,
  PlayerHit,
  PlayerJumped,
  RockBroken,
  RockReleased,
  ShotFired,
} from "../../shared/events.ts";
import { ROCK_RADIUS } from "../../shared/sizes.ts";
import { DUST, PICKUP_COLORS, ROCK_COLORS, SHOT_COLOR } from "../data/config.ts";

export function showEvents(world: World): void {
  for (const { position, size } of world.events(RockReleased)) {
    const puff = 1.3 * ROCK_RADIUS[size];
    scatter(world, position, { kind: "smoke", color: DUST, count: 4, size: puff, speed: 2 });
  }
  for (const { position, size, cause } of world.events(RockBroken)) {
    const radius = ROCK_RADIUS[size];
    scatter(world, position, { color: ROCK_COLORS[size], count: 10, size: radius / 2, speed: 6 });
    scatter(world, position, { kind: "smoke", color: DUST, count: 4, size: radius, speed: 3 });
    if (cause !== "shot") continue;
    scatter(world, position, { kind: "sparks", color: SHOT_COLOR, count: 6, size: 0.3, speed: 8 });
  }
  for (const { position } of world.events(ShotFired)) {
    scatter(world, position, { kind: "sparks", color: SHOT_COLOR, count: 3, size: 0.14, speed: 2 });
  }
  for (const { position } of world.events(PlayerJumped)) {
    scatter(world, position, { kind: "smoke", color: DUST, count: 4, size: 0.35, speed: 1.2 });
  }
  for (const { position: [x, y, z] } of world.events(PlayerHit)) {
    ripple(world, [x, y + 0.1, z], 2.5, 0xff3030);
    scatter(world, [x, y + 1, z], {
      kind: "sparks",
      color: 0xff4030,
      count: 12,
      size: 0.3,
      speed: 6,
    });
  }
  for (const { position, kind } of world.events(PickupCollected)) {
    const color = PICKUP_COLORS[kind];
    ripple(world, position, 1.8, color);
    scatter(world, position, { kind: "sparks", color, count: 12, size: 0.25, speed: 4.5 });
  }
}

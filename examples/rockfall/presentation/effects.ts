import type { World } from "@basalt/core";
import { burst } from "@basalt/render/effects";
import { Chips, Ripple, Smoke, Sparks } from "../../common/particles.ts";
import {
  PickupCollected,
  PlayerHit,
  PlayerJumped,
  RockBroken,
  RockReleased,
  ShotFired,
} from "../events.ts";
import { ROCK_RADIUS } from "../field.ts";
import { DUST, PICKUP_COLORS, ROCK_COLORS, SHOT_COLOR } from "./models.ts";

export function showEvents(world: World): void {
  for (const { position: at, size } of world.events(RockReleased)) {
    burst(world, Smoke, { at, count: 8, color: DUST, size: 2 * ROCK_RADIUS[size], speed: 2 });
  }
  for (const { position: at, size, cause } of world.events(RockBroken)) {
    const width = 2 * ROCK_RADIUS[size];
    burst(world, Chips, { at, count: 16, color: ROCK_COLORS[size], size: 1.4 * width, speed: 1.6 });
    burst(world, Smoke, { at, count: 10, color: DUST, size: width, speed: 3 });
    if (cause === "shot") {
      burst(world, Sparks, { at, count: 16, color: SHOT_COLOR, size: 1.4, speed: 2 });
    }
  }
  for (const { position: at } of world.events(ShotFired)) {
    burst(world, Sparks, { at, count: 4, color: SHOT_COLOR, size: 0.6, speed: 0.5 });
  }
  for (const { position: at } of world.events(PlayerJumped)) {
    burst(world, Smoke, { at, offset: [0, 0.2, 0], count: 6, color: DUST, size: 0.6 });
  }
  for (const { position: at } of world.events(PlayerHit)) {
    burst(world, Ripple, { at, offset: [0, 0.1, 0], color: 0xff3030, size: 2.5 });
    burst(world, Sparks, { at, offset: [0, 1, 0], count: 24, color: 0xff4030 });
  }
  for (const { position: at, kind } of world.events(PickupCollected)) {
    burst(world, Ripple, { at, color: PICKUP_COLORS[kind], size: 1.8 });
    burst(world, Sparks, { at, count: 24, color: PICKUP_COLORS[kind] });
  }
}

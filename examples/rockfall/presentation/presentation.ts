import { type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { type DaylightOptions, installDaylight } from "@basalt/render/effects";
import { installEffects, ripple, scatter, smoke, sparks } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import {
  PickupCollected,
  PlayerHit,
  PlayerJumped,
  RockBroken,
  RockReleased,
  ShotFired,
} from "../events.ts";
import { ROCK_RADIUS } from "../field.ts";
import { Pickup, Player, Rock, Scenery, Shot } from "../shared.ts";
import {
  dressPickup,
  dressPlayer,
  dressRock,
  dressShot,
  posePickups,
  posePlayer,
} from "./figures.ts";
import { DAYLIGHT, dressScenery, frameField, layOutLand } from "./land.ts";
import { DUST, PICKUP_COLORS, ROCK_COLORS, rockfallAssets, SHOT_COLOR } from "./models.ts";

/** The features that show the game. Append them to those of `rockfall`. */
export function presentation(options: DaylightOptions = {}): Feature[] {
  return [
    installRender({ assets: rockfallAssets() }),
    installDaylight({ ...DAYLIGHT, ...options }),
    installViewCamera,
    installEffects,
    dress(Scenery, dressScenery),
    dress(Player, dressPlayer),
    dress(Rock, dressRock),
    dress(Shot, dressShot),
    dress(Pickup, dressPickup),
    installPresentation,
  ];
}

function installPresentation(game: GameBuilder): void {
  game.addSystem(Schedules.startup, layOutLand, { transient: true })
    .addSystem(Schedules.update, showEvents);
  addPoses(game, frameField, posePlayer, posePickups);
}

function showEvents(world: World): void {
  for (const { position, size } of world.events(RockReleased)) {
    const puff = 1.3 * ROCK_RADIUS[size];
    smoke(world, position, { color: DUST, count: 4, size: puff, speed: 2 });
  }
  for (const { position, size, cause } of world.events(RockBroken)) {
    const radius = ROCK_RADIUS[size];
    scatter(world, position, { color: ROCK_COLORS[size], count: 10, size: radius / 2, speed: 6 });
    smoke(world, position, { color: DUST, count: 4, size: radius, speed: 3 });
    if (cause !== "shot") continue;
    sparks(world, position, { color: SHOT_COLOR, count: 6, size: 0.3, speed: 8 });
  }
  for (const { position } of world.events(ShotFired)) {
    sparks(world, position, { color: SHOT_COLOR, count: 3, size: 0.14, speed: 2 });
  }
  for (const { position } of world.events(PlayerJumped)) {
    smoke(world, position, { color: DUST, count: 4, size: 0.35, speed: 1.2 });
  }
  for (const { position: [x, y, z] } of world.events(PlayerHit)) {
    ripple(world, [x, y + 0.1, z], 2.5, 0xff3030);
    sparks(world, [x, y + 1, z], { color: 0xff4030, count: 12, size: 0.3, speed: 6 });
  }
  for (const { position, kind } of world.events(PickupCollected)) {
    const color = PICKUP_COLORS[kind];
    ripple(world, position, 1.8, color);
    sparks(world, position, { color, count: 12, size: 0.25, speed: 4.5 });
  }
}

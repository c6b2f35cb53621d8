import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { Character, CollisionStarted, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Rock } from "../shared/components.ts";
import { PlayerStruck, RockBroken, ShotFired } from "../shared/events.ts";
import { Sets } from "../shared/sets.ts";
import { Standing, Status } from "../shared/standing.ts";
import { Quarry } from "./data/quarry.ts";
import { releaseRocks } from "./systems/release_rocks.ts";
import { strikePlayer } from "./systems/strike_player.ts";
import { takeShots } from "./systems/take_shots.ts";
import { trackRocks } from "./systems/track_rocks.ts";

/** Rocks, from the top of the slope to their end. Those under way roll on when the game is over. */
export function installRocks(game: GameBuilder): void {
  const runIf = inState(Status.playing);
  game.world.insert(new Quarry());
  game.register({ Quarry })
    .addSystem(Schedules.fixedUpdate, takeShots, {
      inSet: Sets.rocks,
      reads: [ShotFired],
      writes: [Rock, Transform, Physics, RockBroken],
    })
    .addSystem(Schedules.fixedUpdate, releaseRocks, {
      inSet: Sets.rocks,
      after: takeShots,
      runIf,
      reads: [Standing],
      writes: [Quarry, Rock, Transform],
    })
    .addSystem(Schedules.fixedUpdate, trackRocks, {
      inSet: Sets.rocks,
      after: releaseRocks,
      reads: [Physics, Transform],
      writes: [Rock],
    })
    .addSystem(Schedules.postPhysics, strikePlayer, {
      inSet: Sets.contacts,
      runIf,
      reads: [CollisionStarted, Character],
      writes: [Rock, PlayerStruck],
    });
}

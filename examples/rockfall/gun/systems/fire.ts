import type { Vec3, World } from "@basalt/core";
import { Action } from "../../shared/actions.ts";
import { Gun, Player, positionOf } from "../../shared/components.ts";
import { ShotFired } from "../../shared/events.ts";
import { shotBundle } from "../data/bundles.ts";
import { COOLDOWN_SECONDS, RAPID_COOLDOWN_SECONDS, SHOT_HEIGHT } from "../data/config.ts";

export function fire(world: World): void {
  const player = world.single(Player);
  const { cooldown, rapid } = world.get(player, Gun);
  cooldown.tick(world.dt);
  rapid.tick(world.dt);
  if (cooldown.remaining > 0) return;
  // The buffer keeps a tap that came just before the cooldown's end.
  if (!world.buffer(Action).consume("fire") && !world.buttons(Action).pressed("fire")) return;

  cooldown.reset(rapid.remaining > 0 ? RAPID_COOLDOWN_SECONDS : COOLDOWN_SECONDS);
  const [x, y, z] = positionOf(world, player);
  const muzzle: Vec3 = [x, y + SHOT_HEIGHT, z];
  world.spawn(shotBundle(muzzle));
  world.emit(new ShotFired(muzzle));
}

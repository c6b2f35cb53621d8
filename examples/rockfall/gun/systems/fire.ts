import { StrictMath, type Vec3, type World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Action } from "../../shared/actions.ts";
import { Layers } from "../../shared/arena.ts";
import { Gun, MUZZLE_HEIGHT, Player } from "../../shared/components.ts";
import { ShotFired } from "../../shared/events.ts";
import { RANGE, SHOT_SECONDS } from "../data/config.ts";

/** Shots are rays, so they land in the step that fires them. */
export function fire(world: World): void {
  const gun = world.resource(Gun);
  if (gun.cooldown > 0) gun.cooldown--;
  if (gun.cooldown > 0 || gun.ammo === 0 || !world.buttons(Action).pressed("fire")) return;
  gun.ammo--;
  gun.cooldown = Math.round(SHOT_SECONDS / world.dt);

  const { x, y, z } = world.get(world.single(Player), Transform);
  const from: Vec3 = [x, y + MUZZLE_HEIGHT, z], direction = aimOf(world);
  const hit = world.resource(Physics).raycast(from, direction, RANGE, {
    layers: Layers.rocks | Layers.scenery,
  });
  const to = hit?.point ?? from.map((at, axis) => at + RANGE * direction[axis]) as Vec3;
  world.emit(new ShotFired(from, to, direction, hit?.entity));
}

/** With no aim it points level, at the slope. */
function aimOf(world: World): Vec3 {
  const axes = world.axes(Action);
  const x = axes.value("aimX"), y = axes.value("aimY"), z = axes.value("aimZ");
  const length = StrictMath.hypot(x, y, z);
  return length > 0 && length < Infinity ? [x / length, y / length, z / length] : [0, 0, -1];
}

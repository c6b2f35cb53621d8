import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Action } from "../../shared/actions.ts";
import { bearing, Fighter, Hero, nearestFoe, yawOf } from "../../shared/fighter.ts";
import { AIM_ASSIST } from "../data/config.ts";

/** A press is used up only when the hero can act on it, so one that comes a little early still counts. */
export function obeyInput(world: World): void {
  const axes = world.axes(Action);
  const buffer = world.buffer(Action);
  const x = axes.value("moveX");
  const z = axes.value("moveZ");
  const push = Math.sqrt(x * x + z * z);
  world.query(Hero, Fighter, Transform).each((entity, { target }, fighter, at) => {
    const { stance } = fighter;
    const { current } = stance;
    fighter.move = { x: x / Math.max(1, push), z: z / Math.max(1, push) };
    if (target !== undefined) fighter.facing = yawOf(bearing(world, entity, target));
    else if (push > 0 && current === "ready") fighter.facing = yawOf(fighter.move);

    // A roll cuts a recovery short, and a strike does not.
    if ((current === "ready" || current === "recover") && buffer.consume("roll")) {
      fighter.dash = push > 0 ? { x: x / push, z: z / push } : { x: at.forwardX, z: at.forwardZ };
      fighter.facing = yawOf(fighter.dash);
      stance.go("roll");
    } else if (current === "ready" && buffer.consume("strike")) {
      const foe = target ?? nearestFoe(world, entity);
      const way = foe && bearing(world, entity, foe);
      if (way && way.distance < AIM_ASSIST) fighter.facing = yawOf(way);
      stance.go("windup");
    }
  });
}

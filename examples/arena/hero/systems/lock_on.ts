import type { World } from "@basalt/core";
import { Action } from "../../shared/actions.ts";
import { Hero, nearestFoe } from "../../shared/fighter.ts";

/** A press takes the nearest foe, or lets go. When the target falls, the lock moves on to the next. */
export function lockOn(world: World): void {
  world.query(Hero).each((entity, hero) => {
    const { target } = hero;
    const isPressed = world.buttons(Action).justPressed("lock");
    if (target !== undefined && isPressed) hero.target = undefined;
    else if (target === undefined ? isPressed : !world.isAlive(target)) {
      hero.target = nearestFoe(world, entity);
    }
  });
}

import type { Entity, World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Action } from "../../shared/actions.ts";
import { bearing, Fighter, Foe, Hero, nearestFoe } from "../../shared/fighter.ts";
import { RADIUS } from "../../shared/kinds.ts";
import { ALERTNESS, CAUTION_TICKS, ROLL_TICKS } from "../data/config.ts";

export function fight(world: World): void {
  const axes = world.axes(Action);
  const buttons = world.buttons(Action);
  const steer = (x: number, z: number): void => {
    axes.setValue("moveX", x);
    axes.setValue("moveZ", z);
  };
  steer(0, 0);
  world.query(Hero, Fighter, Character).each((hero, { target }, { build }, { bumps }) => {
    const foe = nearestFoe(world, hero);
    if (foe === undefined) return;
    if (target !== foe) buttons.tap("lock");
    const { x, z, distance } = bearing(world, hero, foe);
    const danger = ticksUntilStruck(world, hero);
    const isNear = distance < build.reach + RADIUS * world.get(foe, Fighter).build.scale;
    const isAlert = world.random.chance(ALERTNESS);
    if (danger < ROLL_TICKS || !isNear && bumps.length > 0) steer(-z, x);
    else if (!isNear) steer(x, z);
    if (isAlert && danger < ROLL_TICKS) buttons.tap("roll");
    else if (isAlert && isNear && danger > CAUTION_TICKS) buttons.tap("strike");
  });
}

function ticksUntilStruck(world: World, hero: Entity): number {
  let least = Infinity;
  world.query(Fighter).having(Foe).each((foe, { stance, build, ticks }) => {
    if (stance.current !== "windup" || bearing(world, hero, foe).distance > build.reach + 1) return;
    least = Math.min(least, build.ticks.windup - ticks);
  });
  return least;
}

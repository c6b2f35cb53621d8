import { type Entity, type GameBuilder, inState, Schedules, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { BuySkill, LeaveShop } from "./events.ts";
import { bearing, Fighter, Foe, Hero, nearestFoe, RADIUS } from "./fighter.ts";
import { Action, costOf, Phase, Progress, Sets, SKILLS } from "./shared.ts";

/** The bot rolls when a strike will land within this many ticks. */
const ROLL_TICKS = 9;
/** It starts no attack when a strike will land within this many. */
const CAUTION_TICKS = 22;
/** The chance in each tick that it acts on what it sees, so that it is sometimes late. */
const REACTION_CHANCE = 0.3;

/** A player that acts through the same input and events as a person. */
export function installBot(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, fight, { inSet: Sets.planning })
    .addSystem(Schedules.postPhysics, goShopping, {
      inSet: Sets.planning,
      runIf: inState(Phase.shopping),
    });
}

function fight(world: World): void {
  const axes = world.axes(Action);
  const buttons = world.buttons(Action);
  const steer = (x: number, z: number): void => {
    axes.setValue("moveX", x);
    axes.setValue("moveZ", z);
  };
  steer(0, 0);
  world.query(Hero, Fighter, Character).each((hero, { target }, { stats }, { bumps }) => {
    const foe = nearestFoe(world, hero);
    if (foe === undefined) return;
    if (target !== foe) buttons.tap("lock");
    const { x, z, distance } = bearing(world, hero, foe);
    const danger = ticksUntilStruck(world, hero);
    const isNear = distance < stats.reach + RADIUS * world.get(foe, Fighter).stats.scale;
    const isAlert = world.random.chance(REACTION_CHANCE);
    if (danger < ROLL_TICKS || !isNear && bumps.length > 0) steer(-z, x);
    else if (!isNear) steer(x, z);
    if (isAlert && danger < ROLL_TICKS) buttons.tap("roll");
    else if (isAlert && isNear && danger > CAUTION_TICKS) buttons.tap("strike");
  });
}

function ticksUntilStruck(world: World, hero: Entity): number {
  let least = Infinity;
  world.query(Fighter).having(Foe).each((foe, { stance, stats, ticks }) => {
    if (stance.current !== "windup" || bearing(world, hero, foe).distance > stats.reach + 1) return;
    least = Math.min(least, stats.ticks.windup - ticks);
  });
  return least;
}

function goShopping(world: World): void {
  const progress = world.resource(Progress);
  const affordable = SKILLS.filter((skill) =>
    (costOf(skill, progress) ?? Infinity) <= progress.gold
  );
  world.emit(
    affordable.length > 0 ? new BuySkill(world.random.pick(affordable).name) : new LeaveShop(),
  );
}

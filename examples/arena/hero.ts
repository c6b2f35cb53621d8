import { type GameBuilder, inState, not, Schedules, type World } from "@basalt/core";
import { Transform, worldPoseOf } from "@basalt/scene";
import { Rolled } from "./events.ts";
import { bearing, Fighter, fighterBundle, Hero, nearestFoe, yawOf } from "./fighter.ts";
import { Action, Phase, Sets, Start } from "./shared.ts";

/** Without a lock, a strike still turns to a foe who is within this many metres. */
const AIM_ASSIST = 3;

/** The player's fighter. List it after the level, because it spawns at the level's `Start`. */
export function installHero(game: GameBuilder): void {
  const options = { inSet: Sets.deciding, runIf: not(inState(Phase.lost)) };
  game.addSystem(Schedules.startup, spawnHero)
    .addSystem(Schedules.fixedUpdate, lockOn, options)
    .addSystem(Schedules.fixedUpdate, obeyInput, { ...options, after: lockOn });
}

function spawnHero(world: World): void {
  world.spawn([fighterBundle("hero", worldPoseOf(world, world.single(Start))), new Hero()]);
}

/** A press locks on to the nearest foe, or unlocks. When the target dies, the lock moves to the next. */
function lockOn(world: World): void {
  world.query(Hero).each((entity, hero) => {
    const { target } = hero;
    const isPressed = world.buttons(Action).justPressed("lock");
    if (target !== undefined && isPressed) hero.target = undefined;
    else if (target === undefined ? isPressed : !world.isAlive(target)) {
      hero.target = nearestFoe(world, entity);
    }
  });
}

/** A press is consumed only when the hero can act on it, so a slightly early one still counts. */
function obeyInput(world: World): void {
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
      world.emit(new Rolled({ x: at.x, z: at.z }));
    } else if (current === "ready" && buffer.consume("strike")) {
      const foe = target ?? nearestFoe(world, entity);
      const direction = foe && bearing(world, entity, foe);
      if (direction && direction.distance < AIM_ASSIST) fighter.facing = yawOf(direction);
      stance.go("windup");
    }
  });
}

import { turnToward, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Fighter, yawOf } from "../../shared/fighter.ts";
import { KNOCKBACK_SPEED, LUNGE_SPEED, ROLL_SPEED, TRACKING } from "../data/config.ts";

export function moveFighters(world: World): void {
  world.query(Fighter, Character, Transform).each((_entity, fighter, character, at) => {
    const { stance: { current }, build, move, dash } = fighter;
    const done = current === "ready" ? 0 : fighter.ticks / build.ticks[current];
    if (current === "roll") at.setEuler({ yaw: yawOf(dash) });
    else if (current === "ready" || current === "windup" && done < TRACKING) {
      at.setEuler({ yaw: turnToward(at.yaw, fighter.facing, build.turnSpeed * world.dt) });
    }

    const go = (x: number, z: number, speed: number): void => character.walk(x * speed, z * speed);
    if (current === "ready") go(move.x, move.z, build.speed);
    else if (current === "strike") go(at.forwardX, at.forwardZ, LUNGE_SPEED * (1 - done));
    else if (current === "roll") go(dash.x, dash.z, ROLL_SPEED * (1 - done));
    else if (current === "stagger") go(dash.x, dash.z, KNOCKBACK_SPEED * (1 - done));
    else character.walk(0, 0);
  });
}

import { smoothTo, type World } from "@basalt/core";
import { Camera, drawnPoseOf, Transform } from "@basalt/scene";
import { Daylight } from "../../../common/daylight.ts";
import { aspectOf, eyeOf } from "../../../common/framing.ts";
import { Hero } from "../../shared/fighter.ts";
import { Framing } from "../data/components.ts";
import { DISTANCE, FOV, LEAST_WIDTH, PITCH } from "../data/config.ts";

export function setStage(world: World): void {
  world.resource(Daylight).cover([-12, 0, -12], [12, 5, 12]);
}

/** Looks at the hero, and a little towards its target. The shake runs on wall time, so through a hit-stop too. */
export function followHero(world: World): void {
  const framing = world.resource(Framing);
  const dt = world.clock.unscaledDt;
  framing.shake = smoothTo(framing.shake, 0, dt, 0.06);
  world.query(Hero).each((entity, { target }) => {
    const here = drawnPoseOf(world, entity);
    const there = target !== undefined && world.isAlive(target) ? drawnPoseOf(world, target) : here;
    for (const axis of ["x", "z"] as const) {
      const lean = Math.max(-2, Math.min(2, 0.3 * (there[axis] - here[axis])));
      framing[axis] = smoothTo(framing[axis], 0.85 * here[axis] + lean, dt, 0.15);
    }
  });
}

export function poseCamera(world: World): void {
  const { x, z, shake } = world.resource(Framing);
  const beat = world.clock.frame;
  const at = world.get(eyeOf(world), Transform);
  const lens = world.get(eyeOf(world), Camera);
  const slope = Math.max(Math.tan(FOV / 2), LEAST_WIDTH / 2 / DISTANCE / aspectOf(world));
  // A tall window looks down more steeply, or half of it would be sky.
  const pitch = PITCH - 0.7 * (slope - Math.tan(FOV / 2));
  at.setEuler({ pitch });
  at.x = x + shake * Math.sin(2.4 * beat);
  at.y = 1.4 - DISTANCE * Math.sin(pitch) + shake * Math.cos(3.7 * beat);
  at.z = z + DISTANCE * Math.cos(pitch);
  Object.assign(lens, { fov: 2 * Math.atan(slope), near: 1, far: 120 });
}

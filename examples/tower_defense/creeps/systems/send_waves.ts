import type { RoutineStatus, World } from "@basalt/core";
import { WavesEnded, WaveStarted } from "../../shared/events.ts";
import { levelOf } from "../../shared/level.ts";
import { Creep, creepBundle } from "../data/components.ts";
import { Waves, type WaveStep } from "../data/waves.ts";

export function sendWaves(world: World): void {
  const { routine } = world.resource(Waves);
  routine.tick(world.dt, (step, { elapsed }) => perform(world, step, elapsed));
}

function perform(world: World, step: WaveStep, elapsed: number): RoutineStatus {
  switch (step.do) {
    case "wait":
      return elapsed >= step.seconds ? "success" : "running";
    case "waitUntilClear":
      return world.query(Creep).count() === 0 ? "success" : "running";
    case "announce":
      world.emit(new WaveStarted(step.number));
      return "success";
    case "spawn":
      world.spawn(creepBundle(step.kind, step.toughness, levelOf(world).path[0]));
      return "success";
    case "end":
      world.emit(new WavesEnded());
      return "success";
  }
}

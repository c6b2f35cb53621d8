/**
 * The order of a frame and of a fixed step.
 *
 * @module
 */
import { Phases, Schedules } from "../schedule/schedule.ts";
import type { Runtime } from "../world/runtime.ts";

export function runFrame(runtime: Runtime, wallDelta: number): void {
  const { clock, scheduler } = runtime;
  runtime.states.applyChanges(false);
  try {
    clock.dt = clock.beginFrame(wallDelta);
    scheduler.run(Schedules.frameStart);
    runtime.seats.beginFrame();
    while (clock.stepIsDue()) runStep(runtime);
    clock.dt = clock.passedThisFrame();
    scheduler.run(Schedules.update);
    scheduler.run(Phases.transientTransforms);
    scheduler.run(Schedules.renderSync);
  } finally {
    clock.inFrame = clock.inFixedStep = false;
    clock.dt = 0;
    runtime.events.prune();
  }
}

/** Moves on to the next tick, and latches its input and sent events. */
export function beginStep(runtime: Runtime): void {
  const { clock } = runtime;
  clock.tick++;
  clock.inFixedStep = true;
  clock.dt = clock.fixedDelta;
  runtime.seats.latch();
  runtime.events.deliverSent();
}

function runStep(runtime: Runtime): void {
  const { scheduler } = runtime;
  beginStep(runtime);
  runtime.lifetimes.countDown();
  scheduler.run(Phases.activation);
  scheduler.run(Schedules.fixedUpdate);
  scheduler.run(Phases.movement);
  scheduler.run(Phases.physics);
  scheduler.run(Schedules.postPhysics);
  expire(runtime);
  scheduler.run(Phases.transforms);
  runtime.states.applyChanges(true);
  runtime.clock.inFixedStep = false;
}

function expire({ changes, removalTimers, lifetimes }: Runtime): void {
  changes.hold();
  removalTimers.takeDue((entity, store) => changes.remove(entity, store));
  lifetimes.takeDue((entity) => changes.despawn(entity));
  changes.release();
}

/**
 * The order of a frame and of a fixed step.
 *
 * @module
 */
import { isRunByEngine, Phases, type Schedule, Schedules } from "./schedule/schedule.ts";
import type { Runtime } from "../game/runtime.ts";

export function runFrame(runtime: Runtime, wallDelta: number): void {
  const { clock, scheduler, watchers } = runtime;
  for (const watcher of watchers) watcher.beforeHostCall?.(wallDelta);
  try {
    runtime.states.applyChanges(false);
    clock.dt = clock.beginFrame(wallDelta);
    scheduler.run(Phases.frameBegin);
    scheduler.run(Schedules.frameStart);
    runtime.seats.beginFrame();
    while (clock.stepIsDue()) runStep(runtime);
    for (const watcher of watchers) watcher.afterSteps?.();
    clock.dt = clock.passedThisFrame();
    scheduler.run(Schedules.update);
    runPresentation(runtime);
  } finally {
    clock.inFrame = clock.inFixedStep = false;
    clock.dt = 0;
    runtime.events.prune();
    for (const watcher of watchers) watcher.afterHostCall?.();
  }
}

/** The end of a frame, which only works out what is drawn. */
export function runPresentation({ scheduler }: Runtime): void {
  scheduler.run(Phases.transientTransforms);
  scheduler.run(Phases.visibility);
  scheduler.run(Schedules.renderSync);
}

/** Runs a custom schedule. Watchers hear of it if it is the host's doing. */
export function runCustomSchedule(runtime: Runtime, schedule: Schedule): void {
  const byHost = !runtime.changes.deferring && runtime.scheduler.systems.has(schedule) &&
    !isRunByEngine(schedule);
  const watchers = byHost ? runtime.watchers : [];
  for (const watcher of watchers) watcher.beforeHostCall?.(schedule);
  if (byHost) {
    for (const system of runtime.scheduler.systems.get(schedule)!) {
      system.stepped = true;
    }
  }
  try {
    runtime.scheduler.runCustom(schedule);
  } finally {
    for (const watcher of watchers) watcher.afterHostCall?.();
  }
}

/** Moves on to the next tick, and latches its input and sent events. */
export function beginStep(runtime: Runtime): void {
  const { clock } = runtime;
  clock.tick++;
  clock.inFixedStep = true;
  clock.dt = clock.fixedDelta;
  for (const watcher of runtime.watchers) watcher.beforeLatch?.();
  runtime.seats.latch();
  runtime.events.deliverSent();
}

function runStep(runtime: Runtime): void {
  const { scheduler } = runtime;
  beginStep(runtime);
  runtime.lifetimes.countDown();
  scheduler.run(Phases.activation);
  for (const watcher of runtime.watchers) watcher.beforeRules?.();
  runRules(runtime);
  expire(runtime);
  for (const watcher of runtime.watchers) watcher.afterRules?.();
  scheduler.run(Phases.transforms);
  runtime.states.applyChanges(true);
  runtime.clock.inFixedStep = false;
  for (const watcher of runtime.watchers) watcher.afterStep?.();
}

/** The middle of a step, which a client runs again to correct its prediction. */
export function runRules({ scheduler }: Runtime): void {
  scheduler.run(Schedules.fixedUpdate);
  scheduler.run(Phases.movement);
  scheduler.run(Phases.physics);
  scheduler.run(Schedules.postPhysics);
}

function expire({ changes, removalTimers, lifetimes }: Runtime): void {
  changes.hold();
  removalTimers.takeDue((entity, store) => changes.remove(entity, store));
  lifetimes.takeDue((entity) => changes.despawn(entity));
  changes.release();
}

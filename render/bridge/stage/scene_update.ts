/**
 * The steps that bring a scene up to date, in each frame and after a restore or a rewind.
 *
 * @module
 */
import type { GameBuilder, World } from "@basalt/core";
import { animate } from "../animation/animator.ts";
import { StageInternals } from "./stage_internals.ts";

/** Why entities are being dressed. `game.present()` counts as a frame. */
export type DressCause = "frame" | "restore" | "rewind";

/** The steps that presentation features have added, in whatever order they were listed. */
class SceneUpdate {
  static readonly transient = true;
  /** One for each `dress`. */
  readonly dressPasses: DressPass[] = [];
  /** The `clock.frame` in which the passes last ran. */
  lastFrame = 0;
  lastHook: object | undefined;
}

/** Snapshots whose `clock.frame` is at least `validFrom` were taken after this pass. */
export type DressPass = (cause: DressCause, validFrom: number) => void;

export function sceneUpdateOf(world: World): SceneUpdate {
  return world.tryResource(SceneUpdate) ?? world.insert(new SceneUpdate());
}

export function dressEntities(world: World, cause: DressCause = "frame"): void {
  const update = world.resource(SceneUpdate);
  const { frame } = world.clock;
  // A pass between two frames may come after a snapshot with the same frame number.
  const isInFrame = cause === "frame" && frame !== update.lastFrame;
  update.lastFrame = frame;
  for (const pass of update.dressPasses) pass(cause, isInFrame ? frame : frame + 1);
}

export function syncScene(world: World): void {
  const internals = world.resource(StageInternals);
  const { failure } = internals;
  internals.failure = undefined;
  internals.sync();
  if (failure) throw failure;
}

/**
 * Has the scene rebuilt after a restore or a rewind. That happens once, at the position of the last
 * feature to ask, since a dress function may read what the hooks before it have rebuilt.
 */
export function rebuildOnRestore(game: GameBuilder): void {
  const update = sceneUpdateOf(game.world);
  function rebuildScene(world: World, cause: DressCause): void {
    if (update.lastHook !== rebuildScene || !world.hasResource(StageInternals)) return;
    dressEntities(world, cause);
    // What was just dressed would be in its rest pose until the next frame.
    animate(world, 0);
    syncScene(world);
  }
  update.lastHook = rebuildScene;
  game.onRestore((world) => rebuildScene(world, "restore"), {
    onRewind: (world) => rebuildScene(world, "rewind"),
  });
}

/**
 * The steps that bring a scene up to date, in each frame and after a restore or a rewind.
 *
 * @module
 */
import type { GameBuilder, World } from "@basalt/core";
import { runAsRerun, watchRestores } from "@basalt/core/support";
import { animate, Animations } from "../animation/animator.ts";
import { StageInternals } from "./stage_internals.ts";

/**
 * Why entities are being dressed. `game.present()` counts as a frame, and a seek as a rewind.
 * A return follows a query of the timeline, which leaves the game as it was.
 */
export type DressCause = "frame" | "restore" | "rewind" | "return";

/** The steps that presentation features have added, in whatever order they were listed. */
class SceneUpdate {
  static readonly transient = true;
  /** One for each `dress`. */
  readonly dressPasses: DressPass[] = [];
  /** The `clock.frame` in which the passes last ran. */
  lastFrame = 0;
  lastHook: object | undefined;
  /** Whether the timeline is visiting the past, which is never drawn. */
  isInPast = false;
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
  const kindOfRestore = watchRestores(game.world);
  function rebuildScene(world: World, cause: DressCause): void {
    if (update.lastHook !== rebuildScene || !world.hasResource(StageInternals)) return;
    const kind = kindOfRestore();
    update.isInPast = kind === "rerun";
    if (update.isInPast) return;
    if (cause === "restore") dressEntities(world, cause);
    // Whatever a dress function plays or bursts was heard and seen when its entity first came.
    else runAsRerun(world, () => dressEntities(world, kind === "jump" ? cause : "return"));
    const animations = world.resource(Animations);
    if (kind === "return") animations.resumeReplaced(world);
    else animations.hasJumped = true;
    // What was just dressed would be in its rest pose until the next frame.
    animate(world, 0);
    syncScene(world);
  }
  update.lastHook = rebuildScene;
  game.onRestore((world) => rebuildScene(world, "restore"), {
    onRewind: (world) => rebuildScene(world, "rewind"),
  });
}

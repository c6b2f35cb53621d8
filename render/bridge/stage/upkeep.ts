/**
 * The **upkeep** of a scene is what brings it up to date, in each frame and after a restore.
 *
 * @module
 */
import type { GameBuilder, World } from "@basalt/core";
import { animate } from "../animation/animator.ts";
import { StageParts } from "./stage_parts.ts";

/** What the features that draw have added to it, in whatever order they were listed. */
export class Upkeep {
  static readonly transient = true;
  /** What each `dress` does. */
  readonly dressers: ((isRestore: boolean) => void)[] = [];
  lastHook: ((world: World) => void) | undefined;
}

export function upkeepOf(world: World): Upkeep {
  return world.tryResource(Upkeep) ?? world.insert(new Upkeep());
}

export function dressEntities(world: World, isRestore = false): void {
  for (const dresser of world.resource(Upkeep).dressers) dresser(isRestore);
}

export function syncScene(world: World): void {
  const parts = world.resource(StageParts);
  const { failure } = parts;
  parts.failure = undefined;
  parts.sync();
  if (failure) throw failure;
}

/**
 * Has the scene rebuilt after a restore. That happens once, at the place of the last feature to ask, since
 * a tailor may read what the hooks before it have rebuilt.
 */
export function rebuildOnRestore(game: GameBuilder): void {
  const upkeep = upkeepOf(game.world);
  function rebuildScene(world: World): void {
    if (upkeep.lastHook !== rebuildScene || !world.hasResource(StageParts)) return;
    dressEntities(world, true);
    // What was just dressed would be in its rest pose until the next frame.
    animate(world, 0);
    syncScene(world);
  }
  game.onRestore(upkeep.lastHook = rebuildScene);
}

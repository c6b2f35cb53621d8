import { type Entity, type Feature, isTransient, Phases, rowOf, type World } from "@basalt/core";
import {
  isRerunning,
  motionLinkOf,
  oncePerGame,
  useKernels,
  watchRestores,
} from "@basalt/core/support";
import { Transform } from "../transform/transform.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";
import { MatrixKernel } from "./matrix_kernel.ts";
import { PoseHistory } from "./pose_history.ts";

/** The transient resource that switches interpolation. */
export class Interpolation {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** While it is false, and during a pause, entities are drawn exactly where they are. */
  enabled = true;
}

/**
 * Makes the feature that has simulation entities drawn between their last two fixed steps, so that they
 * move evenly at any frame rate. It changes no state. Listing it twice is harmless.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { drawnPoseOf, installInterpolation, installMovement, Transform, Velocity } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installInterpolation(), installMovement()], fixedDelta: 1 });
 * const ship = game.world.spawn([Transform, Velocity({ vx: 4 })]);
 * game.frame(1.25);
 * assertEquals([game.world.get(ship, Transform).x, drawnPoseOf(game.world, ship).x], [4, 1]);
 * ```
 */
export function installInterpolation(): Feature {
  return interpolation;
}

const interpolation: Feature = /* @__PURE__ */ oncePerGame((game) => {
  game.world.insert(new Interpolation());
  useKernels(game.world, KERNEL_WASM, [Transform]);
  const history = game.world.insert(new PoseHistory(game.world));
  const kindOfRestore = watchRestores(game.world);
  game.world.insert(new MatrixKernel(game.world));
  motionLinkOf(game.world).listeners.add((entity) => {
    // A rerun step is not drawn. The client decides whether its correction is a jump.
    if (!isRerunning(game.world)) markJump(game.world, entity);
  });
  game.observe(Transform, { onAdd: markJump })
    .onReparent(markJump)
    .onRestore(() => {
      const kind = kindOfRestore();
      history.isInPast = kind === "rerun";
      if (kind === "jump") history.isComplete = false;
    })
    .addSystem(Phases.activation, keepPoses, { transient: true })
    .addSystem(Phases.transforms, measureMotion, { transient: true });
});

function keepPoses(world: World): void {
  world.resource(PoseHistory).beginStep();
}

function measureMotion(world: World): void {
  world.resource(PoseHistory).endStep();
}

function markJump(world: World, entity: Entity): void {
  const history = world.tryResource(PoseHistory);
  if (history && !history.isInPast && !isTransient(entity)) history.jumps.push(rowOf(entity));
}

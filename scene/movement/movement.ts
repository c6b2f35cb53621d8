import {
  type Column,
  columns,
  type ColumnType,
  type Feature,
  Phases,
  type Query,
  type Row,
  type World,
} from "@basalt/core";
import { kernelsOf, oncePerGame, useKernels } from "@basalt/core/support";
import { CullState } from "../drawing/cull_state.ts";
import { addTransientSystem, MoveTransients } from "../support/frame_order.ts";
import { Transform } from "../transform/transform.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";

interface MovementKernel {
  move(
    positions: number,
    velocities: number,
    isActive: number,
    dt: number,
    start: Row,
    end: Row,
  ): void;
}

/** The columns of {@linkcode Velocity}. */
export type VelocityFields = { readonly [K in "vx" | "vy" | "vz"]: "f64" };

/** How fast an entity's `Transform` moves: `vx`, `vy`, `vz`, per second in its parent's space. */
export const Velocity: ColumnType<VelocityFields> = /* @__PURE__ */ columns("Velocity", {
  vx: "f64",
  vy: "f64",
  vz: "f64",
});

/**
 * Makes the feature that adds `Velocity` to `Transform`: after `fixedUpdate` in each fixed step,
 * and for transient entities after `update` in each frame. It skips an entity whose `CullState` is
 * not active, which keeps its velocity. Listing it twice is harmless.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installMovement, Transform, Velocity } from "@basalt/scene";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installMovement()] });
 * const ship = game.world.spawn([Transform(), Velocity({ vx: 3 })]);
 * game.step(60);
 * assertAlmostEquals(game.world.get(ship, Transform).x, 3);
 * ```
 */
export function installMovement(): Feature {
  return movement;
}

const movement: Feature = /* @__PURE__ */ oncePerGame((game) => {
  useKernels(game.world, KERNEL_WASM, [Transform, Velocity, CullState]);
  game.addSystem(Phases.movement, applyVelocities);
  addTransientSystem(game, MoveTransients, applyTransientVelocities);
});

function applyVelocities(world: World): void {
  move(world, world.query(Transform, Velocity));
}

function applyTransientVelocities(world: World): void {
  move(world, world.query(Transform, Velocity).transient());
}

function move(world: World, movers: Query): void {
  const culled = movers.having(CullState);
  if (culled.count() === 0) return moveRows(world, movers, undefined);
  moveRows(world, movers.without(CullState), undefined);
  moveRows(world, culled, world.columns(CullState).isActive);
}

function moveRows(world: World, movers: Query, isActive: Column | undefined): void {
  if (movers.count() === 0) return;
  const at = world.columns(Transform);
  const by = world.columns(Velocity);
  const { dt } = world;
  const kernels = kernelsOf<MovementKernel>(world, KERNEL_WASM);
  if (kernels) {
    const { addressOf } = kernels;
    const positions = addressOf(at.x);
    const velocities = addressOf(by.vx);
    const flags = isActive ? addressOf(isActive) : 0;
    const { move } = kernels.run;
    return movers.spans((start, end) => move(positions, velocities, flags, dt, start, end));
  }
  movers.spans((start, end) => {
    const { x, y, z } = at;
    const { vx, vy, vz } = by;
    for (let row = start; row < end; row++) {
      if (isActive !== undefined && isActive[row] === 0) continue;
      x[row] += vx[row] * dt;
      y[row] += vy[row] * dt;
      z[row] += vz[row] * dt;
    }
  });
}

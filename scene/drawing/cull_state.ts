import { columns, type ColumnType } from "@basalt/core";

/** The columns of {@linkcode CullState}. */
export type CullStateFields = {
  /** Whether the view may show it. This is presentation, so the game's rules must not read it. */
  readonly isVisible: "bool";
  /** Whether it is simulated. Movement and physics skip it while this is false. */
  readonly isActive: "bool";
  /** Whether a view really found it visible, unlike a fresh spawn. Culling's own, and presentation. */
  readonly wasSeen: "bool";
};

/**
 * Opts an entity in to culling, which writes it. It starts visible and active. Only `isActive` is
 * in digests, snapshots and saves.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { CullState, installMovement, Transform, Velocity } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installMovement()] });
 * const rock = game.world.spawn([Transform, Velocity({ vx: 3 }), CullState({ isActive: false })]);
 * game.step(60);
 * assertEquals(game.world.get(rock, Transform).x, 0);
 * ```
 */
export const CullState: ColumnType<CullStateFields> = columns("CullState", {
  isVisible: "bool",
  isActive: "bool",
  wasSeen: "bool",
}, { defaults: { isVisible: true, isActive: true }, transientFields: ["isVisible", "wasSeen"] });

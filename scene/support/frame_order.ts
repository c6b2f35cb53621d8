import { type GameBuilder, Phases, type System, type SystemSet, systemSet } from "@basalt/core";

/** Where transient entities move, each frame. */
export const MoveTransients: SystemSet = systemSet("MoveTransients");

/** Where their world transforms are composed, afterwards. */
export const ComposeTransients: SystemSet = systemSet("ComposeTransients");

/** Adds a per-frame system whose place does not depend on the order of the features. */
export function addTransientSystem(game: GameBuilder, inSet: SystemSet, system: System): void {
  game.configureSets(Phases.transientTransforms, [MoveTransients, ComposeTransients])
    .addSystem(Phases.transientTransforms, system, { inSet });
}

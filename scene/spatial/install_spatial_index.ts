import { type Feature, Phases, type World } from "@basalt/core";
import { oncePerGame } from "@basalt/core/support";
import { PositionSource } from "./position_source.ts";
import { SpatialIndex } from "./spatial_index.ts";

/**
 * Makes the feature that inserts the {@linkcode SpatialIndex}, and refreshes it at the start of each
 * fixed step. It adds no state, so it changes no digest. Listing it twice is harmless.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installSpatialIndex, SpatialIndex, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installSpatialIndex()] });
 * const chest = game.world.spawn([Transform({ x: 3 })]);
 * assertEquals(game.world.resource(SpatialIndex).nearest([0, 0, 0], 5), chest);
 * ```
 */
export function installSpatialIndex(): Feature {
  return spatialIndex;
}

const spatialIndex: Feature = /* @__PURE__ */ oncePerGame((game) => {
  const { world } = game;
  world.insert(new PositionSource(world));
  world.insert(new SpatialIndex(world));
  // They write no state. As simulation systems, they would change the digests that follow an older save.
  game.addSystem(Phases.indexing, refreshSpatialIndex, { transient: true })
    .addSystem(Phases.transforms, expireSpatialIndex, { transient: true })
    .onRestore(expireSpatialIndex);
});

function refreshSpatialIndex(world: World): void {
  world.resource(PositionSource).captureForStep();
}

/** After the rules, so that an `onEnter` sees the present, whether it runs in a step or between frames. */
function expireSpatialIndex(world: World): void {
  world.resource(PositionSource).expire();
}

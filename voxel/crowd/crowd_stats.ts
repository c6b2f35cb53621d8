/**
 * The resource that tells how busy the crowd's searches were in the last step. Use it to choose
 * `searchSteps`.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { CrowdStats, installCrowd } from "@basalt/voxel/crowd";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installCrowd()] });
 * assertEquals(game.world.resource(CrowdStats).searches, 0);
 * ```
 */
export class CrowdStats {
  /** What the error for a world without one tells the game to add. */
  static readonly installedBy = "installCrowd()";
  /** How many groups of agents have a search of their own. */
  searches = 0;
  /** The steps that those searches took. */
  steps = 0;
  /** How many agents stood still because no search had reached them yet. */
  waiting = 0;
}

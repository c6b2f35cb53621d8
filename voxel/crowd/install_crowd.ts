import { type Codec, type Feature, Phases, schedule } from "@basalt/core";
import { checkOptions, oncePerGame } from "@basalt/core/support";
import { checkWholeBetween } from "../chunk/checks.ts";
import { CrowdAgent } from "./crowd_agent.ts";
import { CrowdStats } from "./crowd_stats.ts";
import { CrowdStep } from "./crowd_step.ts";
import { AgentArrived, AgentBlocked } from "./events.ts";
import type { SavedRoute } from "./search/route.ts";
import { MAX_RANGE, Routes } from "./search/routes.ts";

/** Options for {@linkcode installCrowd}. */
export interface CrowdOptions {
  /** The steps that all searches together take in one tick, from 64 to 1,000,000. By default 4,096. */
  readonly searchSteps?: number;
  /** How far a search reaches from its target along x and z, from 16 to 512 metres. By default 256. */
  readonly range?: number;
}

/** A client runs the engine's phases, but skips any other schedule. So only the server moves agents. */
const CrowdSchedule = /* @__PURE__ */ schedule("voxel.crowd");

/**
 * Makes the feature that moves each `CrowdAgent`, after `fixedUpdate` and before physics. It needs
 * `installVoxels`, in any order. In an endless world, agents move in the chunks that `ChunkLoader`s load.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { installVoxels, VoxelWorld } from "@basalt/voxel";
 * import { CrowdAgent, installCrowd } from "@basalt/voxel/crowd";
 * import { assertEquals } from "@std/assert";
 *
 * const makeWorld = () => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
 * using game = Game.boot({ features: [installVoxels(makeWorld), installCrowd()] });
 * game.world.resource(VoxelWorld).fillBox([0, 0, 0], [16, 1, 16], "grass");
 * const sheep = game.world.spawn([Transform({ x: 2, y: 1, z: 2 }), CrowdAgent]);
 * game.world.get(sheep, CrowdAgent).goTo(8, 1, 8);
 * game.step(240);
 * assertEquals(game.world.get(sheep, CrowdAgent).status, "arrived");
 * ```
 */
export function installCrowd(options: CrowdOptions = {}): Feature {
  const action = "install the crowd";
  checkOptions(action, options, ["searchSteps", "range"]);
  const { searchSteps = 4096, range = 256 } = options;
  checkWholeBetween(action, "searchSteps", searchSteps, 64, 1_000_000);
  checkWholeBetween(action, "range", range, 16, MAX_RANGE);

  const install: Feature = (game) => {
    const step = new CrowdStep(searchSteps, range);
    const codec: Codec<Routes, readonly SavedRoute[]> = {
      encode: (routes) =>
        routes.searchCount === 0 || step.tilesOf(game.world) ? routes.encode() : [],
      decode: (saved) => Routes.decode(saved),
    };

    game.world.insert(new Routes());
    game.world.insert(new CrowdStats());
    game.register({
      "voxel.CrowdAgent": CrowdAgent,
      "voxel.CrowdRoutes": { type: Routes, codec },
      "voxel.CrowdStats": CrowdStats,
      "voxel.AgentArrived": AgentArrived,
      "voxel.AgentBlocked": AgentBlocked,
    })
      .addSystem(Phases.movement, (world) => world.runSchedule(CrowdSchedule), { name: "runCrowd" })
      .addSystem(CrowdSchedule, (world) => step.run(world), {
        name: "moveCrowd",
        writes: [AgentArrived, AgentBlocked],
      })
      .onRestore((world) => step.resume(world));
  };
  return oncePerGame(install, { name: "the crowd", options: { searchSteps, range } });
}

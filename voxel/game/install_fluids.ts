import { type GameBuilder, Phases, schedule, type World } from "@basalt/core";
import { checkOptions, checkWhole } from "@basalt/core/support";
import { checkMaxChanges, DEFAULT_MAX_CHANGES } from "../fluid/fluid_flow.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { loadedColumnsOf } from "./chunk_loader.ts";
import { FluidTagger } from "./fluid_tagger.ts";

/** How fast a game's fluids flow. */
export interface FlowOptions {
  /** The ticks between flow steps, each of which moves a fluid by one block. By default 12. */
  readonly everyTicks?: number;
  /** The most voxels that one flow step changes. The others wait. By default 2,048. */
  readonly maxChanges?: number;
}

export function resolveFlow(action: string, flow: FlowOptions = {}): Required<FlowOptions> {
  checkOptions(action, flow, ["everyTicks", "maxChanges"]);
  const { everyTicks = 12, maxChanges = DEFAULT_MAX_CHANGES } = flow;
  checkWhole(action, "flow.everyTicks", everyTicks, 1);
  checkMaxChanges(action, "flow.maxChanges", maxChanges);
  return { everyTicks, maxChanges };
}

/** A client runs the engine's phases, but skips any other schedule. So it runs no flow of its own. */
const Flow = /* @__PURE__ */ schedule("voxel.flow");

/** Adds the systems of a game that has a fluid. The flow must be added before `publishVoxelChanges`. */
export function addFluidSystems(game: GameBuilder, options: Required<FlowOptions>): void {
  const tagger = new FluidTagger();

  function runFlow(world: World): void {
    if (world.tick % options.everyTicks === 0) world.runSchedule(Flow);
  }

  function stepFluids(world: World): void {
    const blocks = world.tryResource(VoxelWorld);
    if (!blocks) return;
    const loaded = loadedColumnsOf(world);
    const area = blocks.isEndless || loaded.hasLoaders ? loaded : undefined;
    internalsOf("step fluids", blocks).flow?.step(options.maxChanges, area);
  }

  game.addSystem(Phases.movement, runFlow, { name: "runFlow" })
    .addSystem(Flow, stepFluids, { name: "stepFluids" })
    .addSystem(Phases.transforms, (world) => tagger.update(world), { name: "tagInFluid" });
}

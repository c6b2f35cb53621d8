import { type Codec, type Feature, Phases, type World } from "@basalt/core";
import { checkOptions, oncePerGame, refuse } from "@basalt/core/support";
import type { LogEntry, VoxelChanges } from "../chunk/change_log.ts";
import type { ChunkCoord } from "../chunk/chunk.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { VoxelMaterialOptions } from "../material/material.ts";
import { definitionsOf } from "../material/materials.ts";
import type { VoxelSave } from "../save/voxel_save.ts";
import {
  columnRecipeOf,
  type TerrainGenerator,
  type VoxelGenerator,
} from "../terrain/generator.ts";
import { BUILT_IN_GENERATORS } from "../terrain/built_in.ts";
import { internalsOf, VoxelWorld, worldFromSave } from "../world/voxel_world.ts";
import { GameTables, type GeneratorId } from "./game_tables.ts";
import { addFluidSystems, type FlowOptions, resolveFlow } from "./install_fluids.ts";

/** The event of a step in which blocks changed. It comes after `fixedUpdate`, and before physics. */
export class VoxelsChanged implements VoxelChanges {
  /** The chunks whose voxels changed. */
  readonly chunks: readonly ChunkCoord[];
  /** The chunks to mesh again. */
  readonly surfaces: readonly ChunkCoord[];
  /** For each of `chunks`, a box around its edits. */
  readonly edits: readonly VoxelBox[];

  /** The engine makes these. */
  constructor(changes: VoxelChanges) {
    this.chunks = changes.chunks;
    this.surfaces = changes.surfaces;
    this.edits = changes.edits;
  }
}

/** Options for {@linkcode installVoxels}. */
export interface InstallVoxelsOptions<Generator extends TerrainGenerator = VoxelGenerator> {
  /** Generators that saves may name, besides that of the game's own world: its earlier versions, and those of later levels. */
  readonly generators?: readonly Generator[];
  /** How fast fluids flow, if the world's materials have any. */
  readonly flow?: FlowOptions;
}

/**
 * Makes the feature that holds a `VoxelWorld` as a resource, emits `VoxelsChanged`, and has snapshots,
 * saves and digests cover the blocks. `makeWorld` runs at each boot, and may use `world.random`. If
 * the world or a listed generator has a fluid, it also makes that flow, and keeps `InFluid` up to date.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installVoxels, Voxels, VoxelsChanged, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installVoxels(() => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 }))] });
 * game.world.resource(VoxelWorld).edit(1, 2, 3, Voxels.stone);
 * game.step();
 * assertEquals(game.world.events(VoxelsChanged)[0].edits, [{ min: [1, 2, 3], max: [2, 3, 4] }]);
 * ```
 */
export function installVoxels(
  makeWorld: (world: World) => VoxelWorld,
  options: InstallVoxelsOptions<TerrainGenerator> = {},
): Feature {
  const action = "install voxels";
  if (typeof makeWorld !== "function") {
    refuse(action, "its argument", "a function that makes a VoxelWorld", makeWorld);
  }
  checkOptions(action, options, ["generators", "flow"]);
  const flow = resolveFlow(action, options.flow);
  const install: Feature = (game) => {
    const { world } = game;
    if (world.hasResource(VoxelWorld)) {
      throw new Error(`Cannot ${action}: the game already has a VoxelWorld`);
    }
    const first = makeWorld(world);
    const internals = internalsOf(action, first);
    if (internals.isInGame) {
      throw new Error(
        `Cannot ${action}: that world is another game's, or an earlier boot's. Make a new one each time`,
      );
    }
    internals.isInGame = true;
    const generators = [
      ...internals.terrain ? [internals.terrain.generator] : [],
      ...options.generators ?? [],
      ...BUILT_IN_GENERATORS,
    ];
    const tables = new GameTables(first.materials, options.generators ?? [], generators);
    installations.set(world, { tables, generators });
    const codec: Codec<VoxelWorld, Encoded> = {
      encode(blocks) {
        const { grid, terrain } = internalsOf("encode", blocks);
        const served = tables.servedBaseOf(blocks.materials);
        const extenders = served
          ? []
          : tables.extendersOf(blocks.materials, columnRecipeOf(terrain)?.generator);
        if (terrain && !generators.includes(terrain.generator)) {
          throw new Error(
            `the generator ${terrain.generator.name} is not among those given to installVoxels`,
          );
        }
        tables.checkFluids(blocks.materials);
        return {
          save: blocks.toJson(),
          unpublished: grid.changes.sorted(),
          ...extenders.length > 0 && { extenders },
          ...served && { served: definitionsOf(served) },
        };
      },
      decode({ save, unpublished, extenders = [], served }) {
        const materials = served ? tables.served(served) : tables.extendedBy(extenders);
        const blocks = worldFromSave(save, materials, generators, world.tryResource(VoxelWorld));
        tables.checkFluids(blocks.materials);
        const decoded = internalsOf("decode", blocks);
        decoded.grid.changes.load(unpublished);
        decoded.isInGame = true;
        return blocks;
      },
    };
    world.insert(first);
    if (tables.hasFluid) addFluidSystems(game, flow);
    game.register({
      "voxel.VoxelWorld": { type: VoxelWorld, codec },
      "voxel.VoxelsChanged": VoxelsChanged,
    })
      .addSystem(Phases.movement, publishVoxelChanges, { name: "publishVoxelChanges" });
  };
  return oncePerGame(install, {
    name: "voxels",
    options: { makeWorld, generators: options.generators ?? [], flow },
  });
}

interface Encoded {
  readonly save: VoxelSave;
  /** The edits that the next step's event will report. */
  readonly unpublished: readonly LogEntry[];
  /** The generators whose materials its table has, if an earlier world's are among them. */
  readonly extenders?: readonly GeneratorId[];
  /** On a client that uses its server's material table, that table. */
  readonly served?: readonly VoxelMaterialOptions[];
}

/** What a game can make worlds from. */
export interface Installation {
  readonly tables: GameTables;
  readonly generators: readonly TerrainGenerator[];
}

const installations = new WeakMap<World, Installation>();

/** Its error gives only the cause. */
export function installationOf(world: World): Installation {
  const installation = installations.get(world);
  if (installation) return installation;
  throw new Error("the game has no VoxelWorld. Add installVoxels(...) to its features");
}

function publishVoxelChanges(world: World): void {
  const blocks = world.tryResource(VoxelWorld);
  if (!blocks) return;
  const internals = internalsOf("publish changes", blocks);
  const { changes } = internals.grid;
  internals.isInGame = true;
  if (!changes.isEmpty) world.emit(new VoxelsChanged(changes.drain()));
}

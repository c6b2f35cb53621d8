import type { World } from "@basalt/core";
import { show } from "@basalt/core/support";
import { hasFluid } from "../fluid/fluid_flow.ts";
import { installationOf } from "../game/install_voxels.ts";
import { blockTableOf, type VoxelMaterials, withMaterials } from "../material/materials.ts";
import { emptySave } from "../save/voxel_save.ts";
import { isColumnGenerator } from "../terrain/generator.ts";
import { internalsOf, VoxelWorld, worldFromSave } from "../world/voxel_world.ts";
import type { WorldDescription } from "./message.ts";

/**
 * Makes a client's copy of the server's world, with no edits, and gives its code for each of the
 * server's. The client keeps its own material table if that has every block. Its errors give only the cause.
 */
export function openDescription(
  world: World,
  { chunks, terrain, materials }: WorldDescription,
): { blocks: VoxelWorld; ownCodes: Uint16Array } {
  const { tables, generators } = installationOf(world);
  const generator = generators.find(({ name, version }) =>
    name === terrain?.generator && version === terrain.version
  );
  if (terrain && !generator) {
    throw new Error(
      `the server's terrain is from version ${terrain.version} of the generator ${
        show(terrain.generator)
      }, which this client lacks. List it in installVoxels(makeWorld, { generators })`,
    );
  }

  const served = tables.served(materials);
  const needed = generator && isColumnGenerator(generator) ? generator.materials : undefined;
  const hasEveryBlock = translateCodes(served, withMaterials(tables.first, needed)) !== undefined;
  if (!tables.hasFluid && hasFluid(served)) {
    throw new Error(
      "the server's world has a fluid, and this client was booted without any. Give its first " +
        "world the same materials, or list the generator in installVoxels(makeWorld, { generators })",
    );
  }
  const blocks = worldFromSave(
    emptySave(chunks, terrain),
    hasEveryBlock ? tables.first : served,
    generators,
    world.tryResource(VoxelWorld),
  );
  internalsOf("receive blocks", blocks).isInGame = true;
  return { blocks, ownCodes: translateCodes(served, blocks.materials)! };
}

/** For each code of one table, that of the same block in another. Undefined if one is missing. */
function translateCodes(from: VoxelMaterials, to: VoxelMaterials): Uint16Array | undefined {
  const { variants } = blockTableOf(to);
  const { byCode } = blockTableOf(from);
  const codes = new Uint16Array(byCode.length);
  for (const { code, material: { name }, variant } of byCode) {
    const block = to.has(name) && variants[to.idOf(name)].find((each) => each.variant === variant);
    if (!block) return undefined;
    codes[code] = block.code;
  }
  return codes;
}

import { every, type Feature, Schedules, type World } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { CommandObeyed, materialLeftBy } from "../shared/commands.ts";
import type { Edit, WorldStore } from "./world_store.ts";

/**
 * Keeps the blocks on disk. Clients hear of a step only after its frame, so each edit is journaled before
 * it is confirmed, and a write that fails stops the frame with nothing sent.
 */
export function installJournaling(store: WorldStore, saveSeconds: number): Feature {
  function journalEdits(world: World): void {
    const edits = world.events(CommandObeyed).map((
      { command },
    ): Edit => [...command.voxel, materialLeftBy(command)]);
    if (edits.length > 0) store.append(edits);
    if (store.isFull) saveBlocks(world);
  }

  function saveBlocks(world: World): void {
    if (store.hasEdits) store.save(world.resource(VoxelWorld));
  }

  return (game) => {
    game.addSystem(Schedules.postPhysics, journalEdits, { transient: true })
      .addSystem(Schedules.postPhysics, saveBlocks, {
        transient: true,
        after: journalEdits,
        runIf: every(saveSeconds, { keepEvents: false }),
      });
  };
}

import type { Vec3, World } from "@basalt/core";
import { compareExactly } from "../chunk/change_reader.ts";
import { type Chunk, CHUNK_SIZE, chunkOfCodes, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { Block } from "../material/blocks.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { readRecord } from "./chunk_record.ts";
import type { VoxelMessage } from "./message.ts";
import { openDescription } from "./open_description.ts";

/**
 * The transient event, on a client, of a block that was edited on the server just now. A chunk that only
 * arrives, because the player joined or came near, has none. One update has at most 256 for each chunk.
 *
 * ```ts
 * import type { World } from "@basalt/core";
 * import { VoxelEditReceived } from "@basalt/voxel";
 *
 * export function reportDigging(world: World): void {
 *   for (const { voxel, before, after } of world.events(VoxelEditReceived)) {
 *     if (after.material.name === "empty") console.log(`${before.material.name} broke at ${voxel}`);
 *   }
 * }
 * ```
 */
export class VoxelEditReceived {
  /** It is in no save or digest. */
  static readonly transient = true;
  /** The voxel's x, y and z. */
  readonly voxel: Readonly<Vec3>;
  /** What the client had there. */
  readonly before: Block;
  /** What it has now. */
  readonly after: Block;

  /** The engine makes these. */
  constructor(voxel: Readonly<Vec3>, before: Block, after: Block) {
    this.voxel = voxel;
    this.before = before;
    this.after = after;
  }
}

const MAX_EVENTS_IN_CHUNK = 256;

/** For each world that a server described, its own code for each of the server's. */
const ownCodesOf = new WeakMap<VoxelWorld, Uint16Array>();

/** Its errors give only the cause. */
export function receiveEdits(world: World, message: VoxelMessage): void {
  const [description, dropped, patches, arrivals] = message;
  if (description === null) return world.removeResource(VoxelWorld);
  if (description) {
    const { blocks, ownCodes } = openDescription(world, description);
    ownCodesOf.set(world.insert(blocks), ownCodes);
  }
  const blocks = world.tryResource(VoxelWorld);
  const ownCodes = blocks && ownCodesOf.get(blocks);
  if (!ownCodes) {
    throw new Error("this client has replaced or removed its VoxelWorld. Leave that to the server");
  }

  const { grid, flow } = internalsOf("receive blocks", blocks);
  // A client runs no flow, so the voxels that edits wake would be pending for ever.
  const listeners = grid.logs.filter((log) => log !== flow);
  function replace(index: number, chunk: Chunk): void {
    const extent = compareExactly(grid.storage.chunkOf(index), chunk);
    if (!extent) return;
    grid.replace(index, chunk);
    for (const listener of listeners) listener.add(index, extent);
  }

  for (const index of dropped) {
    if (grid.editCounts.has(index)) replace(index, grid.storage.baseOf(index));
  }
  for (const bytes of patches) {
    const { index, codes } = readRecord(grid, bytes, ownCodes);
    emitEdits(world, grid, index, codes);
    replace(index, chunkOfCodes(codes, grid.blocks));
  }
  for (const bytes of arrivals) {
    const { index, codes } = readRecord(grid, bytes, ownCodes);
    replace(index, chunkOfCodes(codes, grid.blocks));
  }
}

function emitEdits(world: World, grid: Grid, index: number, codes: Uint16Array): void {
  const { x, y, z } = grid.layout.coordOf(index);
  const { data } = grid.storage.chunkOf(index);
  const { byCode } = grid.blocks;
  for (let voxel = 0, count = 0; voxel < VOLUME && count < MAX_EVENTS_IN_CHUNK; voxel++) {
    if (data[voxel] === codes[voxel]) continue;
    const place: Vec3 = [
      x * CHUNK_SIZE + (voxel >> 4 & 15),
      y * CHUNK_SIZE + (voxel & 15),
      z * CHUNK_SIZE + (voxel >> 8),
    ];
    world.emit(new VoxelEditReceived(place, byCode[data[voxel]], byCode[codes[voxel]]));
    count++;
  }
}

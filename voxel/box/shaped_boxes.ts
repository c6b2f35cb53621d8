import type { Vec3 } from "@basalt/core";
import { type Chunk, CHUNK_SIZE, COLUMNS, lowestBit, SHAPED, SOLID } from "../chunk/chunk.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { BlockTable } from "../material/blocks.ts";

/** A box in metres from the corner of its chunk. */
interface LocalBox {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** How many values a coordinate in a chunk can have, counted in sixteenths. */
const POSITIONS = 16 * CHUNK_SIZE + 1;

/** The boxes of a chunk's solid shaped blocks. Those that meet face to face are joined, so a floor of slabs is one. */
export function shapedBoxesOf({ data }: Chunk, { byCode }: BlockTable, corner: Vec3): VoxelBox[] {
  let boxes: LocalBox[] = [];
  for (let column = 0; column < COLUMNS; column++) {
    for (let bits = data[SOLID + column] & data[SHAPED + column]; bits !== 0; bits &= bits - 1) {
      const y = lowestBit(bits);
      const voxel: Vec3 = [column & 15, y, column >> 4];
      for (const box of byCode[data[column << 4 | y]].boxes) boxes.push(moved(box, voxel));
    }
  }
  for (const axis of [0, 2, 1]) boxes = joinAlong(boxes, axis);
  return boxes.map((box) => moved(box, corner));
}

function moved({ min, max }: VoxelBox, [x, y, z]: Vec3): LocalBox {
  return { min: [x + min[0], y + min[1], z + min[2]], max: [x + max[0], y + max[1], z + max[2]] };
}

function joinAlong(boxes: LocalBox[], axis: number): LocalBox[] {
  const joined: LocalBox[] = [];
  const byFarFace = new Map<number, LocalBox>();
  for (const box of boxes.sort((a, b) => a.min[axis] - b.min[axis])) {
    const before = byFarFace.get(faceKeyOf(box, axis, box.min[axis]));
    if (before) before.max[axis] = box.max[axis];
    else joined.push(box);
    byFarFace.set(faceKeyOf(box, axis, box.max[axis]), before ?? box);
  }
  return joined;
}

/** A number that only the same rectangle in the same plane has. */
function faceKeyOf({ min, max }: LocalBox, axis: number, plane: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const alongU = (plane * POSITIONS + min[u]) * POSITIONS + max[u];
  return (alongU * POSITIONS + min[v]) * POSITIONS + max[v];
}

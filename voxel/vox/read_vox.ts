import { attempt, refuse, show } from "@basalt/core/support";
import { Cursor } from "./cursor.ts";
import { readModel } from "./model.ts";
import { defaultPalette, readPalette } from "./palette.ts";
import { SceneGraph } from "./scene_graph.ts";
import type { VoxFile, VoxModel } from "./vox_file.ts";

const MAX_BYTES = 128 << 20;
const MAX_CHUNKS = 524_288;

/**
 * Reads a MagicaVoxel file of version 150 or 200, and turns it to +Y up without mirroring: its
 * (x, y, z) becomes (x, z, -y). The result shares no memory with `bytes`.
 *
 * Throws for a file that is truncated, malformed or of another format, or that has more than 128 MiB or
 * 65,536 instances.
 */
export function readVox(bytes: Uint8Array | ArrayBuffer): VoxFile {
  const action = "read the .vox file";
  const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(file instanceof Uint8Array)) {
    refuse(action, "bytes", "a Uint8Array or an ArrayBuffer", bytes);
  }
  if (file.length > MAX_BYTES) refuse(action, "its length", "at most 128 MiB", file.length);
  return attempt(action, () => readChunks(openMain(new Cursor("it", file))));
}

/** Checks the header, and gives the children of the MAIN chunk, which are all the rest. */
function openMain(file: Cursor): Cursor {
  const magic = file.id();
  if (magic !== "VOX ") {
    throw new Error(`it starts with ${show(magic)}, not "VOX ". Save it from MagicaVoxel`);
  }
  const version = file.int();
  if (version !== 150 && version !== 200) {
    throw new Error(`it has version ${version}. Export it as version 150 or 200`);
  }
  const id = file.id();
  const length = file.count();
  const childrenLength = file.count();
  if (id !== "MAIN") throw new Error(`its first chunk is ${show(id)}, not "MAIN"`);
  file.skip(length);
  return file.part('the "MAIN" chunk', childrenLength);
}

function readChunks(main: Cursor): VoxFile {
  const models: VoxModel[] = [];
  const scene = new SceneGraph();
  let palette: number[] | undefined;
  let size: Cursor | undefined;
  for (let count = 0; !main.isDone; count++) {
    if (count === MAX_CHUNKS) {
      throw new Error(`it passes the limit of ${MAX_CHUNKS} chunks. Split it into several files`);
    }
    const start = main.offset;
    const id = main.id();
    const length = main.count();
    const childrenLength = main.count();
    const chunk = main.part(`the ${show(id)} chunk at byte ${start}`, length);
    main.skip(childrenLength);
    // Other chunks are skipped. IMAP is one: it only orders the swatches in the editor.
    switch (id) {
      case "SIZE":
        checkNoneWaits(size);
        size = chunk;
        break;
      case "XYZI":
        if (!size) throw new Error(`${chunk.label} has no "SIZE" chunk before it`);
        models.push(readModel(size, chunk));
        size = undefined;
        break;
      case "RGBA":
        palette = readPalette(chunk);
        break;
      case "LAYR":
        scene.readLayer(chunk);
        break;
      case "nTRN":
      case "nGRP":
      case "nSHP":
        scene.readNode(id, chunk);
    }
  }
  checkNoneWaits(size);
  if (models.length === 0) throw new Error("it has no model");
  return { models, instances: scene.instancesOf(models), palette: palette ?? defaultPalette() };
}

function checkNoneWaits(size: Cursor | undefined): void {
  if (size) throw new Error(`${size.label} has no "XYZI" chunk after it`);
}

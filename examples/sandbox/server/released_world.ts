/**
 * Reads the world of the first released server, and never writes to it. That is `world.json`, a
 * voxel save, and `edits.journal`, with one JSON line for each edit since. An edit sets a voxel
 * outright, so applying the journal to a save that already has it changes nothing.
 *
 * @module
 */
import type { VoxelWorld } from "@basalt/voxel";
import { join } from "node:path";
import * as v from "valibot";
import { openBlocks } from "../terrain.ts";

const SAVE = "world.json";
const JOURNAL = "edits.journal";
const MAX_FILE_BYTES = 64 << 20;
/** A lock that a killed server held is free as soon as its process is gone. */
const LOCK_WAIT_MS = 1000;
/** The start of an edit, and the zeros that a disk may hold in place of the rest. */
// deno-lint-ignore no-control-regex
const TRUNCATED_LINE = /^(\[[\d,]*("[^"]*"?)?)?\x00*$/;
const editSchema = v.strictTuple([v.number(), v.number(), v.number(), v.string()]);

export class ReleasedWorld {
  private constructor(readonly folder: string, readonly journal: Deno.FsFile | undefined) {}

  /** Locks the journal, if there is one, until `close`. Throws if a released server has it. */
  static async open(folder: string): Promise<ReleasedWorld> {
    const path = join(folder, JOURNAL);
    const journal = attempt(`open ${path}`, () => openIfPresent(path));
    if (journal && !await lock(journal)) {
      journal.close();
      throw new Error(`Cannot keep a world in ${folder}: another server does`);
    }
    return new ReleasedWorld(folder, journal);
  }

  /** The save with the journal applied, or `undefined` if the folder has no released world. */
  readBlocks(): VoxelWorld | undefined {
    const savePath = join(this.folder, SAVE);
    const journalPath = join(this.folder, JOURNAL);
    const edits = attempt(`read ${journalPath}`, () => this.journal ? readText(this.journal) : "");
    const blocks = attempt(`read ${savePath}`, () => readSave(savePath, edits !== ""));
    if (!blocks) return undefined;
    attempt(`read ${journalPath}`, () => applyJournal(edits, blocks));
    // The journal is part of the starting state, so the game must not report it as new edits.
    blocks.drainChanges();
    return blocks;
  }

  close(): void {
    this.journal?.close();
  }
}

/** Runs a job, and has its error say what was being done to which file. */
function attempt<T>(action: string, job: () => T): T {
  try {
    return job();
  } catch (cause) {
    throw new Error(`Cannot ${action}: ${(cause as Error).message}`, { cause });
  }
}

function openIfPresent(path: string): Deno.FsFile | undefined {
  try {
    // Before it is opened, since opening a named pipe would block.
    if (!Deno.statSync(path).isFile) throw new Error("it is not a file");
    return Deno.openSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

async function lock(file: Deno.FsFile): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(() => resolve(false), LOCK_WAIT_MS);
  try {
    return await Promise.race([promise, file.lock(false).then(() => true)]);
  } finally {
    clearTimeout(timer);
  }
}

function readText(file: Deno.FsFile): string {
  const { size } = file.statSync();
  if (size > MAX_FILE_BYTES) {
    throw new Error(`it has ${size} bytes, and the limit is ${MAX_FILE_BYTES}`);
  }
  const bytes = new Uint8Array(size);
  let length = 0;
  while (length < size) {
    const count = file.readSync(bytes.subarray(length));
    if (count === null) break;
    length += count;
  }
  return new TextDecoder().decode(bytes.subarray(0, length));
}

function readSave(path: string, isNeeded: boolean): VoxelWorld | undefined {
  const file = openIfPresent(path);
  if (!file && isNeeded) throw new Error("it is missing, though its journal has edits");
  try {
    return file && openBlocks(JSON.parse(readText(file)));
  } finally {
    file?.close();
  }
}

function applyJournal(text: string, blocks: VoxelWorld): void {
  const lines = text.split(/\r\n?|\n/);
  lines.forEach((line, index) => {
    // A last line with no end was cut off by a crash, so it was never confirmed.
    if (line.trim() === "" || (index === lines.length - 1 && TRUNCATED_LINE.test(line))) return;
    try {
      const edit = v.parse(editSchema, JSON.parse(line));
      const sizes = [blocks.sizeX, blocks.sizeY, blocks.sizeZ];
      const voxel = edit.slice(0, 3) as number[];
      if (voxel.some((at, axis) => at < 0 || at >= sizes[axis])) {
        throw new RangeError(`${voxel.join(", ")} is outside the world of ${sizes.join("x")}`);
      }
      blocks.edit(...edit);
    } catch (cause) {
      throw new Error(`line ${index + 1} is no edit: ${(cause as Error).message}`, { cause });
    }
  });
}

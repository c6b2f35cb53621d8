/**
 * A world on disk is a voxel save and a **journal** of the edits since, one JSON line for each. An edit
 * sets a voxel outright, so applying the journal to a save that already has it changes nothing.
 *
 * @module
 */
import { every, type Feature, Schedules, type World } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { join } from "node:path";
import { CommandObeyed, materialLeftBy } from "../events.ts";
import { newBlocks, openBlocks } from "../terrain.ts";
import { attempt } from "./errors.ts";
import * as v from "valibot";

export type Edit = readonly [x: number, y: number, z: number, material: string];

const MAX_FILE_BYTES = 64 << 20;
/** A lock that a killed server held is free as soon as its process is gone. */
const LOCK_WAIT_MS = 1000;
/** Far below what can be read back, however seldom the saves are. */
const FULL_JOURNAL_BYTES = 1 << 20;
/** The start of an edit, and the zeros that a disk may hold in place of the rest. */
// deno-lint-ignore no-control-regex
const TRUNCATED_LINE = /^(\[[\d,]*("[^"]*"?)?)?\x00*$/;
const editSchema = v.strictTuple([v.number(), v.number(), v.number(), v.string()]);

export class WorldStore {
  #journalLength = 0;

  private constructor(readonly folder: string, readonly journal: Deno.FsFile) {}

  /** Whether the journal holds any edit. */
  get hasEdits(): boolean {
    return this.#journalLength > 0;
  }

  /** Whether it holds so many that it is time to save. */
  get isFull(): boolean {
    return this.#journalLength >= FULL_JOURNAL_BYTES;
  }

  /** Opens the world in a folder, or starts one from `seed`. If it cannot be read, no file changes. */
  static async open(
    folder: string,
    seed: number,
  ): Promise<{ store: WorldStore; blocks: VoxelWorld }> {
    attempt(`keep a world in ${folder}`, () => Deno.mkdirSync(folder, { recursive: true }));
    const savePath = join(folder, "world.json");
    const journalPath = join(folder, "edits.journal");
    const journal = attempt(
      `open ${journalPath}`,
      () => Deno.openSync(journalPath, { read: true, write: true, create: true }),
    );
    try {
      if (!await lock(journal)) {
        throw new Error(`Cannot keep a world in ${folder}: another server does`);
      }
      const edits = attempt(`read ${journalPath}`, () => readText(journal));
      const blocks = attempt(
        `read ${savePath}`,
        () => readBlocks(savePath, edits === "" ? seed : undefined),
      );
      attempt(`read ${journalPath}`, () => applyJournal(edits, blocks));
      // The journal is part of the starting state, so the game must not report it as new edits.
      blocks.drainChanges();
      const store = new WorldStore(folder, journal);
      store.save(blocks);
      return { store, blocks };
    } catch (error) {
      journal.close();
      throw error;
    }
  }

  /** Returns once the edits are on the disk. */
  append(edits: readonly Edit[]): void {
    const lines = edits.map((edit) => `${JSON.stringify(edit)}\n`).join("");
    attempt(`journal edits in ${this.folder}`, () => writeDurably(this.journal, lines));
    this.#journalLength += lines.length;
  }

  /** Replaces the save in one step, and only then empties the journal. */
  save(blocks: VoxelWorld): void {
    const path = join(this.folder, "world.json");
    const partial = `${path}.partial`;
    attempt(`save ${path}`, () => {
      withOpen(
        Deno.createSync(partial),
        (file) => writeDurably(file, JSON.stringify(blocks.toJson())),
      );
      Deno.renameSync(partial, path);
      // The new name must be on the disk too. Windows cannot open a folder, and needs no such step.
      if (Deno.build.os !== "windows") {
        withOpen(Deno.openSync(this.folder), (folder) => folder.syncSync());
      }
      this.journal.truncateSync(0);
      this.journal.seekSync(0, Deno.SeekMode.Start);
      this.journal.syncSync();
    });
    this.#journalLength = 0;
  }

  close(): void {
    this.journal.close();
  }
}

async function lock(file: Deno.FsFile): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(() => resolve(false), LOCK_WAIT_MS);
  try {
    return await Promise.race([promise, file.lock(true).then(() => true)]);
  } finally {
    clearTimeout(timer);
  }
}

function withOpen<T>(file: Deno.FsFile, job: (file: Deno.FsFile) => T): T {
  try {
    return job(file);
  } finally {
    file.close();
  }
}

function writeDurably(file: Deno.FsFile, text: string): void {
  const bytes = new TextEncoder().encode(text);
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
  file.syncDataSync();
}

/** Takes a handle, because Windows lets only the one that holds a file's lock read it. */
function readText(file: Deno.FsFile): string {
  const { isFile, size } = file.statSync();
  if (!isFile) throw new Error("it is not a file");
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

/** Without `seed`, there must be a save. */
function readBlocks(path: string, seed: number | undefined): VoxelWorld {
  try {
    // Before it is opened, since opening a named pipe would block.
    if (!Deno.statSync(path).isFile) throw new Error("it is not a file");
    return openBlocks(JSON.parse(withOpen(Deno.openSync(path), readText)));
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    if (seed === undefined) throw new Error("it is missing, though its journal has edits");
    return newBlocks(seed);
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

/**
 * Keeps the blocks on disk. Clients are sent a step only after its frame, so each edit is journaled before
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

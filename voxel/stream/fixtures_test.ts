/** What the streaming tests share. */
import { GameRandom, type Vec3 } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import {
  type ChunkCoord,
  ChunkStreamer,
  type ChunkStreamerOptions,
  type ChunkUpdate,
  type ChunkWorkerOptions,
  meshChunk,
  type MeshData,
  VoxelWorld,
} from "../mod.ts";
import { worldFromSave } from "../world/voxel_world.ts";
import { materials, ridges } from "./fixtures.ts";

export const LIT = { light: true, ambientOcclusion: true, local: true };

export function endlessRidges(seed = 1, cachedColumns?: number): VoxelWorld {
  const terrain = { seed, generator: ridges };
  return VoxelWorld.endless({ chunksY: 3, materials, terrain, cachedColumns });
}

/** An equal world that shares no cache with this one. */
export function copyOf(blocks: VoxelWorld): VoxelWorld {
  return VoxelWorld.fromJson(blocks.toJson(), { materials, generators: [ridges] });
}

/** Workers whose module serves `ridges`. `mode` makes it misbehave: see fixture_worker.ts. */
export function workers(count: number, mode = ""): ChunkWorkerOptions {
  const url = new URL("./fixture_worker.ts", import.meta.url);
  return { count, start: () => new Worker(url, { type: "module", name: mode }) };
}

export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 1));
}

export function nameOf({ x, y, z }: ChunkCoord): string {
  return `${x} ${y} ${z}`;
}

/** Holds a streamer's meshes as a renderer does, and checks that each update is consistent. */
export class Viewer implements Disposable {
  readonly streamer: ChunkStreamer;
  readonly meshes: Map<string, readonly MeshData[]> = new Map();

  constructor(
    public blocks: VoxelWorld,
    readonly options: ChunkStreamerOptions,
    public eye: Vec3 = [8, 24, 8],
  ) {
    this.streamer = new ChunkStreamer(options);
  }

  frame(budget = 8, exact = false): ChunkUpdate {
    const update = this.streamer.update(this.blocks, this.eye, budget, { exact });
    for (const chunk of update.freed) assert(this.meshes.delete(nameOf(chunk)), "freed twice");
    for (const { chunk, meshes } of update.meshed) {
      assert(!this.meshes.has(nameOf(chunk)) && meshes.length > 0, "replaced without freeing");
      this.meshes.set(nameOf(chunk), meshes);
    }
    return update;
  }

  /** Runs frames until nothing waits, and lets the workers' messages in between them. */
  async settle(budget = 64): Promise<void> {
    const deadline = Date.now() + 120_000;
    for (this.frame(budget); this.streamer.waiting > 0; this.frame(budget)) {
      assert(Date.now() < deadline, "the view never filled");
      if (this.options.workers) await nextTurn();
    }
  }

  /** Every chunk within `distance` has the meshes of a new world, as has any farther one that is shown. */
  assertUpToDate(distance = this.options.viewDistance ?? 64, fresh = copyOf(this.blocks)): void {
    const [eyeX, , eyeZ] = this.eye;
    const gap = (chunk: number, at: number) => Math.max(0, Math.abs(16 * chunk + 8 - at) - 8);
    const reach = distance + 20;
    let compared = 0;
    for (let z = eyeZ - reach >> 4; z <= eyeZ + reach >> 4; z++) {
      for (let x = eyeX - reach >> 4; x <= eyeX + reach >> 4; x++) {
        const away = Math.hypot(gap(x, eyeX), gap(z, eyeZ));
        for (let y = 0; y < fresh.chunksY && away <= reach; y++) {
          const name = nameOf({ x, y, z });
          if (this.meshes.has(name)) compared++;
          else if (away > distance) continue;
          const expected = meshChunk(fresh, { x, y, z }, this.options.mesh);
          assert(isSame(this.meshes.get(name) ?? [], expected), `chunk ${name} is out of date`);
        }
      }
    }
    assert(compared > 0);
    assertEquals(compared, this.meshes.size, "a distant chunk was not freed");
  }

  [Symbol.dispose](): void {
    this.streamer.dispose();
  }
}

/** Byte for byte. */
export function isSame(one: readonly MeshData[], other: readonly MeshData[]): boolean {
  const bytesOf = (array: Float32Array) =>
    new Int32Array(array.buffer, array.byteOffset, array.length);
  return one.length === other.length && one.every((mesh, index) => {
    const fields = Object.values(mesh);
    const others = Object.values(other[index]);
    return fields.length === others.length && fields.every((field, at) => {
      if (!ArrayBuffer.isView(field)) return field === others[at];
      const words = bytesOf(field as Float32Array);
      const otherWords = bytesOf(others[at]);
      return words.length === otherWords.length &&
        words.every((word, at) => word === otherWords[at]);
    });
  });
}

/** Digs, builds, roofs over or lights a place near a point. */
export function editAround(blocks: VoxelWorld, [eyeX, , eyeZ]: Vec3, random: GameRandom): void {
  const within = (range: number) => Math.floor(random.next() * range);
  const x = Math.floor(eyeX) + within(96) - 48;
  const y = 8 + within(36);
  const z = Math.floor(eyeZ) + within(96) - 48;
  const kind = within(5);
  if (kind === 0) blocks.fillSphere([x, y, z], 1 + within(5), "empty");
  else if (kind === 1) blocks.fillBox([x, y, z], [x + 9, y + 1, z + 9], "stone");
  else if (kind === 2) blocks.edit(x, y, z, "stairs", { facing: "east" });
  else blocks.edit(x, y, z, kind === 3 ? "torch" : "water");
}

/** Walks, edits and restores at random with a small budget, and checks the meshes after each round. */
export async function wander(viewer: Viewer, seed: number, rounds: number): Promise<void> {
  const random = new GameRandom(seed);
  for (let round = 0; round < rounds; round++) {
    const earlier = viewer.blocks.toJson();
    for (let frame = 0; frame < 16; frame++) {
      viewer.eye[0] += random.next() * 8 - 5;
      viewer.eye[2] += random.next() * 8 - 5;
      editAround(viewer.blocks, viewer.eye, random);
      if (frame === 5 && round % 2 === 1) {
        viewer.blocks = worldFromSave(earlier, materials, [ridges], viewer.blocks);
      }
      viewer.frame(6, random.next() < 0.5);
      if (viewer.options.workers && random.next() < 0.7) await nextTurn();
    }
    await viewer.settle();
    viewer.assertUpToDate();
  }
}

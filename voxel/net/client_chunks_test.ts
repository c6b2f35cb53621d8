import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { WorldCopy } from "../stream/workers/world_copy.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { readRecord } from "./chunk_record.ts";
import { ClientChunks } from "./client_chunks.ts";
import { WorldEdits } from "./world_edits.ts";

function serve() {
  const blocks = VoxelWorld.endless({ chunksY: 1 });
  blocks.edit(1, 1, 1, "sand");
  return { blocks, edits: new WorldEdits(blocks), grid: internalsOf("test", blocks).grid };
}

Deno.test("a chunk and a change are each encoded once for all clients", () => {
  const { blocks, edits } = serve();
  const clients = [new ClientChunks(edits, 999), new ClientChunks(edits, 999)];
  const take = () => clients.map((client) => client.take([0, 0, 0], 50)!);
  const [[, , , [arrival]], [, , , [otherArrival]]] = take();
  blocks.edit(2, 2, 2, "sand");
  edits.beginUpdate();
  const [[, , [patch]], [, , [otherPatch]]] = take();
  assert(arrival && patch);
  assertStrictEquals(arrival, otherArrival);
  assertStrictEquals(patch, otherPatch);
});

Deno.test("a client that was left out of an update gets its chunks again", () => {
  const { blocks, edits } = serve();
  const client = new ClientChunks(edits, 999);
  client.take([0, 0, 0], 50);
  blocks.edit(1, 1, 1, "empty");
  blocks.edit(-1, 1, 1, "sand");
  edits.beginUpdate();
  edits.beginUpdate();
  assertEquals(client.take([0, 0, 0], 50)![3].length, 2);
});

Deno.test("a malformed record is refused", () => {
  const { grid } = serve();
  const read = (...bytes: number[]) => readRecord(grid, Uint8Array.from(bytes), new Uint16Array(5));
  assertThrows(() => read(0, 2), Error, "ends too soon");
  assertThrows(() => read(0, 14), Error, "malformed");
  assertThrows(() => read(0, 3, 129, 32), Error, "malformed");
  assertThrows(() => read(255, 255, 255, 255, 255, 255, 1), Error, "outside the world");
});

Deno.test("a meshing worker is told to free a distant column whose edits were dropped", () => {
  const { blocks, grid } = serve();
  const copy = new WorldCopy();
  const placesFor = (x: number) => copy.updatesAround(grid, x, 0, 1).map(({ x, z }) => [x, z]);
  assertEquals(placesFor(0), [[0, 0]]);
  for (const [material, expected] of [["dirt", []], ["empty", [[0, 0]]]] as const) {
    blocks.edit(1, 1, 1, material);
    copy.markEdited(grid.layout.indexOf(0, 0, 0));
    assertEquals<unknown>(placesFor(99), expected);
  }
  assertEquals(placesFor(0), []);
});

Deno.test("a congested client gets its ground and patches, and the other chunks afterwards", () => {
  const { blocks, edits } = serve();
  blocks.edit(40, 1, 1, "sand");
  const client = new ClientChunks(edits, 999);
  const countsAt = (backlogBytes: number) => {
    edits.beginUpdate();
    const [, , patches, arrivals] = client.take([8, 8, 8], 50, backlogBytes)!;
    return { patches: patches.length, arrivals: arrivals.length };
  };
  assertEquals(countsAt(1000), { patches: 0, arrivals: 1 });
  blocks.edit(2, 2, 2, "sand");
  assertEquals(countsAt(1000), { patches: 1, arrivals: 0 });
  assertEquals(countsAt(999), { patches: 0, arrivals: 1 });
});

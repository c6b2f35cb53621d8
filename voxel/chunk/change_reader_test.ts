import { assertEquals } from "@std/assert";
import { VoxelMaterials } from "../material/materials.ts";
import { makeGrid } from "../world/make_grid.ts";
import { ChangeReader, compareSolidity, compareVoxels } from "./change_reader.ts";
import { Grid } from "./grid.ts";
import { Layout } from "./layout.ts";

const materials = new VoxelMaterials();
const layout = Layout.bounded("test", 64, 1, 64);
const emptyGrid = () => makeGrid("test", layout, materials, undefined, 1);

function editChunk(grid: Grid, chunkX: number, material: string): void {
  const x = 16 * chunkX + 5;
  grid.fill({ bounds: [x, 5, 5, x + 1, 6, 6] }, grid.blocks.byCode[materials.idOf(material)]);
}

const drainXs = (reader: ChangeReader) => reader.drain().chunks.map(({ x }) => x);

Deno.test("readers take nothing from each other, and a disposed one collects nothing", () => {
  const grid = emptyGrid();
  const early = new ChangeReader(grid);
  editChunk(grid, 3, "stone");
  const late = new ChangeReader(grid);
  editChunk(grid, 1, "stone");
  assertEquals([drainXs(early), drainXs(early), drainXs(late)], [[1, 3], [], [1]]);
  early.dispose();
  editChunk(grid, 2, "stone");
  assertEquals([drainXs(early), drainXs(late), drainXs(grid.changes)], [[], [2], [1, 2, 3]]);
});

Deno.test("switching to a grid of the same terrain visits only the edited chunks", () => {
  const first = emptyGrid();
  const second = new Grid(layout, materials, first.storage.withoutEdits([]));
  editChunk(first, 1, "stone");
  editChunk(second, 2, "stone");
  for (const grid of [first, second]) editChunk(grid, 3, "stone");
  editChunk(first, 4, "stone");
  editChunk(second, 4, "sand");

  for (const [compare, xs] of [[compareVoxels, [1, 2, 4]], [compareSolidity, [1, 2]]] as const) {
    let reads = 0;
    const storage = Object.create(second.storage);
    storage.chunkOf = (index: number) => {
      reads++;
      return second.storage.chunkOf(index);
    };
    const reader = new ChangeReader(first);
    reader.switchTo({ ...second, storage }, compare);
    assertEquals([drainXs(reader), reads], [[...xs], 4]);
  }
  assertEquals([first.logs.length, second.logs.length], [1, 3]);
});

Deno.test("switching to other terrain reports generated chunks too, and keeps unread edits", () => {
  const first = emptyGrid();
  const second = emptyGrid();
  editChunk(second, 7, "stone");
  second.commit();
  const reader = new ChangeReader(first);
  for (const grid of [first, second]) editChunk(grid, 2, "stone");
  reader.switchTo(second, compareVoxels);
  assertEquals(drainXs(reader), [2, 7]);
});

import { GameRandom } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { readVox, stampVox } from "@basalt/voxel/vox";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import {
  chunk,
  group,
  ints,
  join,
  layer,
  letters,
  model,
  palette,
  shape,
  transform,
  vox,
} from "./fixtures.ts";

const DOT = model([1, 1, 1], [0, 0, 0, 1]);

const SCENE = vox([
  model([3, 2, 1], [2, 1, 0, 7, 0, 0, 0, 9]),
  DOT,
  transform(0, 1),
  group(1, [2, 4, 6, 7, 10]),
  transform(2, 3, { _t: "1 2 3", _r: "17" }, { _name: "tür" }, 0),
  shape(3, 0),
  transform(4, 5, {}, { _hidden: "1" }, 5),
  shape(5, 1),
  transform(6, 5, {}, { _hidden: "0" }, 1),
  transform(7, 8, {}, { _name: "shed", _hidden: "1" }, 0),
  group(8, [9]),
  transform(9, 5),
  transform(10, 11, {}, {}, 1),
  group(11, [2]),
  layer(0, { _name: "walls" }),
  layer(1, { _name: "guides", _hidden: "1" }),
  palette(),
], 200);

function assertRefused(bytes: Uint8Array, cause: string): void {
  const { message } = assertThrows(() => readVox(bytes), Error, "Cannot read the .vox file: ");
  assertStringIncludes(message, cause);
}

Deno.test("a model is turned to +Y up, and loses its voxels of index 0", () => {
  const { models } = readVox(vox([model([2, 3, 4], [1, 0, 3, 5, 0, 0, 0, 0, 0, 2, 0, 6])]));
  assertEquals(models, [{ size: [2, 4, 3], voxels: Uint8Array.of(1, 3, 2, 5, 0, 0, 0, 6) }]);
});

Deno.test("an ArrayBuffer and a view into one read alike, and are not kept", () => {
  const padded = join([Uint8Array.of(9), SCENE, Uint8Array.of(9)]);
  const file = readVox(padded.subarray(1, -1));
  padded.fill(0);
  assertEquals(file, readVox(SCENE.buffer));
});

Deno.test("without a scene graph, each model stands once about its pivot", () => {
  const { instances } = readVox(vox([chunk("PACK", ints([2])), model([3, 5, 4], []), DOT]));
  assertEquals(instances.map(({ model }) => model), [0, 1]);
  assertEquals(instances[0], {
    model: 0,
    name: undefined,
    layer: undefined,
    hidden: false,
    rotation: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    translation: [-1, -2, -3],
    bounds: { min: [-1, -2, -3], max: [2, 2, 2] },
  });
});

Deno.test("names, layers and hiding pass down the scene graph", () => {
  const walls = { id: 0, name: "walls" };
  assertEquals(readVox(SCENE).instances.map(({ name, layer, hidden }) => [name, layer, hidden]), [
    ["tür", walls, false],
    [undefined, { id: 5, name: undefined }, true],
    [undefined, { id: 1, name: "guides" }, true],
    ["shed", walls, true],
    ["tür", walls, true],
  ]);
});

Deno.test("an animation gives its first frame and its first model", () => {
  const frames = [{ _f: "0", _t: "1 2 3" }, { _f: "9", _t: "7 7 7" }];
  const { instances } = readVox(vox([DOT, DOT, transform(0, 1, frames), shape(1, 1, 0)]));
  assertEquals(instances.map(({ model, bounds }) => [model, bounds.min]), [[1, [1, 3, -3]]]);
});

Deno.test("the palette starts at index 1, whatever IMAP says", () => {
  const order = chunk("IMAP", Uint8Array.from({ length: 256 }, (_, n) => 255 - n));
  const file = readVox(vox([DOT, palette(), order]));
  assertEquals(file, readVox(vox([DOT, palette()])));
  assertEquals([file.palette.length, file.palette[1], file.palette[255]], [
    256,
    0x010102,
    0xff0102,
  ]);
});

Deno.test("a file without a palette has MagicaVoxel's own", () => {
  const { palette } = readVox(vox([DOT]));
  assertEquals(new Set(palette).size, 256);
  assertEquals(
    [1, 2, 7, 37, 215, 216, 225, 226, 236, 246, 255].map((index) => palette[index].toString(16)),
    "ffffff ffffcc ffccff ccffff 33 ee0000 110000 ee00 ee eeeeee 111111".split(" "),
  );
});

Deno.test("a foreign or malformed file is refused with its cause", () => {
  assertRefused("castle.vox" as never, "must be a Uint8Array or an ArrayBuffer");
  assertRefused(letters("glTF and so on"), 'starts with "glTF"');
  assertRefused(vox([DOT], 300), "version 300");
  assertRefused(join([letters("VOX "), ints([150]), DOT]), 'first chunk is "SIZE"');
  const size = chunk("SIZE", ints([1, 1, 1]));
  const cases: [cause: string, ...chunks: Uint8Array[]][] = [
    ["no model"],
    ["size 257x1x1", model([257, 1, 1], [])],
    ["size 1x-1x1", model([1, -1, 1], [])],
    ["voxel at 0, 2, 0, outside its 3x2x3 model", model([3, 2, 3], [0, 2, 0, 1])],
    ['no "SIZE" chunk', chunk("XYZI", ints([0]))],
    ['no "XYZI" chunk', size, DOT],
    ['no "XYZI" chunk', DOT, size],
    ['"XYZI" chunk at byte 44 is cut short', size, chunk("XYZI", ints([-1]))],
    ['"MAIN" chunk is cut short', DOT, letters("NOTE"), ints([-12, 0])],
    ['"RGBA" chunk at byte 64 is cut short', DOT, chunk("RGBA", ints([0]))],
    ["2147483647 attributes", DOT, chunk("nGRP", ints([0, 0x7fffffff]))],
    ["2147483647 children", DOT, chunk("nGRP", ints([0, 0, 0x7fffffff]))],
    ["node 0, which is missing", DOT, shape(1, 0)],
    ["node 4, which is missing", DOT, transform(0, 4)],
    ["model 1, which is missing", DOT, shape(0, 1)],
    ["node 0 a second time", DOT, shape(0, 0), shape(0, 0)],
    ["node 0 of the scene contains itself", DOT, transform(0, 1), group(1, [0])],
    ...["0", "3", "12", "132", "4.0", ""].map((
      _r,
    ): [string, ...Uint8Array[]] => [`rotation "${_r}"`, DOT, transform(0, 1, { _r })]),
    ['translation "1 2"', DOT, transform(0, 1, { _t: "1 2" })],
    ['translation "1 2 0.5"', DOT, transform(0, 1, { _t: "1 2 0.5" })],
  ];
  for (const [cause, ...chunks] of cases) assertRefused(vox(chunks), cause);
});

Deno.test("a file past a limit is refused", () => {
  const chain = (length: number, width: number) =>
    Array.from({ length }, (_, id) => group(id, new Array(width).fill(id + 1)));
  assertEquals(readVox(vox([DOT, ...chain(2, 256), shape(2, 0)])).instances.length, 65_536);
  assertRefused(vox([DOT, ...chain(60, 2), shape(60, 0)]), "65536 instances");
  assertRefused(vox([DOT, ...chain(60, 2), group(60, [])]), "262144 uses of nodes");
  assertRefused(vox([DOT, ...chain(256, 1), shape(256, 0)]), "256 levels");
  assertRefused(vox([DOT, new Uint8Array(12 * 524_288)]), "524288 chunks");
  assertRefused(new Uint8Array((128 << 20) + 1), "128 MiB");
});

Deno.test("a file cut at any length is refused", () => {
  for (let length = 0; length < SCENE.length; length++) {
    assertRefused(SCENE.subarray(0, length), "cut short");
  }
});

Deno.test("a mutated file is refused in our own words, or can be stamped", () => {
  const random = new GameRandom(4);
  const below = (end: number) => Math.floor(random.next() * end);
  const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
  let refused = 0;
  for (let round = 0; round < 4000; round++) {
    const bytes = SCENE.slice();
    for (let left = below(3); left >= 0; left--) {
      // Nothing can go wrong among the palette's colours, which come last.
      const at = below(bytes.length - 1024);
      if (round % 2) bytes[at] = below(256);
      else bytes.set(ints([[-1, -12, 0, 1, 0x7fffffff][below(5)]]), at);
    }
    try {
      stampVox(blocks, readVox(bytes), { material: "stone" });
    } catch (error) {
      const { message, cause } = error as Error;
      assertStringIncludes(message, "Cannot read the .vox file: ");
      assertEquals((cause as Error).name, "Error", message);
      refused++;
    }
  }
  assert(refused > 1000 && refused < 3900, `${refused} were refused`);
});

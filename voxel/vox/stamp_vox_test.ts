import { type Vec3, type VoxelGenerator, VoxelMaterials, Voxels, VoxelWorld } from "@basalt/voxel";
import { readVox, stampVox, type VoxFile, voxMaterials } from "@basalt/voxel/vox";
import { assertEquals, assertThrows } from "@std/assert";
import { filled, group, model, palette, shape, transform, vox } from "./fixtures.ts";

const ROTATIONS = [4, 8, 1, 9, 2, 6].flatMap((axes) =>
  Array.from({ length: 8 }, (_, signs) => axes | signs << 4)
);

/** Here a material's id is its palette index. */
const NUMBERED = new VoxelMaterials(Array.from({ length: 251 }, (_, n) => ({ name: `m${n}` })));
const same = (index: number) => index;

function world(materials = NUMBERED): VoxelWorld {
  return new VoxelWorld({ chunksX: 2, chunksY: 2, chunksZ: 2, materials });
}

/** The format's rotation byte, applied in MagicaVoxel's own axes. */
function turn(bits: number, point: number[]): number[] {
  const first = bits & 3;
  const second = bits >> 2 & 3;
  return [first, second, 3 - first - second].map((from, row) =>
    bits >> 4 + row & 1 ? -point[from] : point[from]
  );
}

Deno.test("every pair of nested rotations lands where MagicaVoxel's rule puts it", () => {
  const plus = (a: number[], b: number[]) => a.map((value, axis) => value + b[axis]);
  for (const size of [[3, 2, 5], [2, 3, 4]] as Vec3[]) {
    const voxels = filled(size, (n) => n + 1);
    const body = model(size, voxels);
    for (const outer of ROTATIONS) {
      for (const inner of ROTATIONS) {
        const file = readVox(vox([
          body,
          transform(0, 1, { _r: `${outer}`, _t: "5 -7 11" }),
          group(1, [2]),
          transform(2, 3, { _r: `${inner}`, _t: "-1 2 3" }),
          shape(3, 0),
        ]));
        const blocks = world();
        const { min } = file.instances[0].bounds;
        const found = [];
        const wanted = [];
        assertEquals(
          stampVox(blocks, file, { at: [14, 14, 14], material: same }),
          voxels.length / 4,
        );
        for (let at = 0; at < voxels.length; at += 4) {
          const center = size.map((side, axis) => voxels[at + axis] + 0.5 - Math.floor(side / 2));
          const [x, y, z] = plus(turn(outer, plus(turn(inner, center), [-1, 2, 3])), [5, -7, 11]);
          const voxel = [x, z, -y].map((value, axis) => Math.floor(value) - min[axis] + 14);
          found.push(blocks.get(...voxel as Vec3));
          wanted.push(voxels[at + 3]);
        }
        assertEquals(found.join(), wanted.join(), `${size} turned by ${inner}, then ${outer}`);
      }
    }
  }
});

Deno.test("adjoining models of odd and even sizes meet exactly", () => {
  // Along MagicaVoxel's y they fill [-1, 2), [2, 4) and, mirrored, [4, 7).
  const file = readVox(vox([
    model([1, 3, 1], filled([1, 3, 1], (n) => 1 + n)),
    model([1, 2, 1], filled([1, 2, 1], (n) => 4 + n)),
    group(0, [1, 2, 3]),
    transform(1, 4),
    transform(2, 5, { _t: "0 3 0" }),
    transform(3, 4, { _t: "0 6 0", _r: "36" }),
    shape(4, 0),
    shape(5, 1),
  ]));
  const blocks = world();
  assertEquals(stampVox(blocks, file, { material: same }), 8);
  assertEquals([7, 6, 5, 4, 3, 2, 1, 0].map((z) => blocks.get(0, 0, z)), [1, 2, 3, 4, 5, 3, 2, 1]);
});

Deno.test("hidden instances are skipped, and do not move the corner", () => {
  const file = readVox(vox([
    model([1, 1, 1], [0, 0, 0, 1]),
    model([1, 1, 1], [0, 0, 0, 2]),
    group(0, [1, 2]),
    transform(1, 3, { _t: "-3 0 0" }, { _hidden: "1" }),
    transform(2, 4),
    shape(3, 0),
    shape(4, 1),
  ]));
  const blocks = world();
  const asked: number[] = [];
  const material = (index: number) => (asked.push(index), "sand");
  assertEquals(stampVox(blocks, file, { at: [5, 6, 7], material }), 1);
  assertEquals([blocks.get(5, 6, 7), asked], [Voxels.sand, [2]]);
  assertEquals(stampVox(blocks, { ...file, instances: [] }, { material }), 0);
});

Deno.test("the later instance wins an overlap, which counts once", () => {
  const file = readVox(vox([model([1, 1, 1], [0, 0, 0, 1]), model([1, 1, 1], [0, 0, 0, 2])]));
  const blocks = world();
  assertEquals(stampVox(blocks, file, { material: same }), 1);
  assertEquals(blocks.get(0, 0, 0), 2);
  blocks.drainChanges();
  assertEquals(stampVox(blocks, file, { material: same }), 0);
  assertEquals(blocks.drainChanges().chunks, []);
});

Deno.test("gaps in a model leave the world alone, and the empty material carves", () => {
  const blocks = world();
  const file = readVox(vox([model([1, 1, 3], [0, 0, 0, 1, 0, 0, 2, 1])]));
  blocks.fillBox([0, 0, 0], [1, 3, 1], "dirt");
  assertEquals(stampVox(blocks, file, { material: Voxels.empty }), 2);
  assertEquals([0, 1, 2].map((y) => blocks.get(0, y, 0)), [0, Voxels.dirt, 0]);
});

Deno.test("a stamp is clipped at every edge of the world", () => {
  const file = readVox(vox([model([20, 20, 20], filled([20, 20, 20], () => 1))]));
  for (const at of [[-3, 25, 5], [30, -1, -19], [1, 1, 29], [2 ** 32, 0, 0]] as Vec3[]) {
    const blocks = world();
    const boxed = world();
    const end = at.map((value) => value + 20) as Vec3;
    assertEquals(
      stampVox(blocks, file, { at, material: "stone" }),
      boxed.fillBox(at, end, "stone"),
    );
    assertEquals(blocks.digest(), boxed.digest());
  }
});

Deno.test("voxMaterials gives the colours in use, ready to stamp", () => {
  const file = readVox(vox([model([3, 1, 1], [0, 0, 0, 255, 1, 0, 0, 7, 2, 0, 0, 7]), palette()]));
  const materials = voxMaterials(file, "hut-");
  const blocks = world(new VoxelMaterials(materials));
  assertEquals(materials, [{ name: "hut-7", color: 0x070102 }, {
    name: "hut-255",
    color: 0xff0102,
  }]);
  stampVox(blocks, file, { material: (index) => `hut-${index}` });
  assertEquals(blocks.materials.get(blocks.get(0, 0, 0)).color, 0xff0102);
  assertThrows(() => voxMaterials(file, ""), TypeError, "non-empty string");
});

Deno.test("a terrain generator can stamp", () => {
  const file = readVox(vox([model([1, 1, 1], [0, 0, 0, 1])]));
  const generator: VoxelGenerator = {
    name: "cairn",
    version: 1,
    defaults: {},
    generate: (canvas) => void stampVox(canvas, file, { at: [1, 2, 3], material: "sand" }),
  };
  const blocks = new VoxelWorld({
    chunksX: 1,
    chunksY: 1,
    chunksZ: 1,
    terrain: { seed: 1, generator },
  });
  assertEquals(blocks.get(1, 2, 3), Voxels.sand);
});

Deno.test("a refused stamp changes nothing", () => {
  const bytes = vox([model([16, 16, 16], filled([16, 16, 16], (n) => n < 4095 ? 1 : 2))]);
  const blocks = world();
  const file = readVox(bytes);
  const [first] = file.instances;
  const refused = (cause: string, options: object, given: VoxFile = file) =>
    assertThrows(() => stampVox(blocks, given, { material: 1, ...options }), Error, cause);
  const plus = (change: object) => ({ ...file, instances: [first, { ...first, ...change }] });
  refused('palette index 2 is "gold"', { material: (n: number) => n === 2 ? "gold" : "stone" });
  refused("material is 256", { material: 256 });
  refused("material is undefined", { material: undefined });
  refused("at[1] must be a whole number", { at: [0, 0.5, 0] });
  refused("at[2] must be a finite number", { at: [0, 0, NaN] });
  refused('no option "position"', { position: [0, 0, 0] });
  refused("what readVox gives", {}, bytes as never);
  refused("an index in models", {}, plus({ model: 1 }));
  refused("rotation must be", {}, plus({ rotation: [1] }));
  refused("translation[0] must be", {}, plus({ translation: [0.5, 0, 0] }));
  refused("the limit is 16777216", {}, { ...file, instances: new Array(4097).fill(first) });
  assertThrows(() => stampVox({} as never, file, { material: 1 }), RangeError, "a VoxelWorld");
  assertEquals(blocks.drainChanges().chunks, []);
});

/** Frontier's textures: pixel art of 16 x 16 texels, which repeats without a seam. */
import { GameRandom } from "@basalt/core";
import type { Pixels } from "@basalt/render";

const SIZE = 16;
const OPACITY: Readonly<Record<string, number>> = { water: 0xd0, glass: 0xb0 };

const GRASS = [0x6cab40, 0x72b244, 0x72b244, 0x7cba4c, 0x65a23c];
const DIRT = [0x8f6440, 0x865c3a, 0x865c3a, 0x9b7049, 0x775033];
const STONE = [0x8b8d94, 0x85878f, 0x92949b, 0x7b7d86];
const BARK = [0x6f4d2e, 0x5c3f25, 0x7d5836, 0x6f4d2e, 0x4f3620];
const PLANK = [0xc4955a, 0xbb8c52, 0xcb9e63];
const CHEST = [0xb0742f, 0xa56a2a, 0xb97e38];
/** A hole has a colour too, because it bleeds into its neighbours in the distance. */
const HOLES: Readonly<Record<string, number>> = {
  torch: 0xffc860,
  glass: 0xdff2fa,
  tall_grass: GRASS[0],
  flower: 0xd8392f,
};

/** Gives the colour of a texel, counted from the top left, or `undefined` for a hole. */
type Painter = (x: number, y: number, random: GameRandom) => number | undefined;

/** The same colour for all texels that give the same key. */
function patch(colors: readonly number[], ...key: number[]): number {
  return new GameRandom(key.join()).pick(colors);
}

function speckled(...colors: number[]): Painter {
  return (x, y, random) => random.chance(0.5) ? patch(colors, x >> 1, y >> 1) : random.pick(colors);
}

/** How many texels from the edge. */
function inset(x: number, y: number): number {
  return Math.min(x, y, SIZE - 1 - x, SIZE - 1 - y);
}

const stone: Painter = (x, y) => patch(STONE, (x + 5 * y) % SIZE >> 2, y);

function ore(light: number, dark: number): Painter {
  const lumps = [[3, 3], [11, 2], [7, 7], [13, 9], [3, 11], [9, 13]];
  return (x, y, random) => {
    const lump = lumps.find(([atX, atY]) => Math.hypot(x - atX - 0.4, 1.3 * (y - atY - 0.4)) < 1.6);
    return lump ? (y > lump[1] ? dark : light) : stone(x, y, random);
  };
}

function chest(x: number, y: number): number {
  return inset(x, y) === 0 ? 0x4a3018 : patch(CHEST, x >> 3, y);
}

const PAINTERS: Readonly<Record<string, Painter>> = {
  stone,
  grass: speckled(...GRASS),
  dirt: speckled(...DIRT),
  grass_side: (x, y, random) => random.pick(y < patch([3, 4, 4, 5, 6], x) ? GRASS : DIRT),
  sand: speckled(0xe6d39e, 0xe0cb93, 0xecdcab, 0xd9c288),
  snow: speckled(0xf2f5f8, 0xf8fafc, 0xe6edf5),
  gravel: speckled(0x7d7873, 0x68645f, 0x938c84, 0x857669),
  leaves: speckled(0x428f36, 0x377f31, 0x54a340, 0x296628, 0x4a9a3b),
  needles: speckled(0x2c6644, 0x24573a, 0x37784e, 0x1c4730),
  cactus: (x, y) => x % 4 === 1 ? (y % 5 === x % 3 ? 0xe4e8b0 : 0x3c7a3a) : 0x56994b,
  log: (x, y) => patch(BARK, x, (y + 7 * x) % SIZE >> 3),
  log_top: (x, y) => [BARK[1], 0xcfa869, 0xc69e60, 0xad8550][inset(x, y) && inset(x, y) % 3 + 1],
  planks(x, y) {
    if (y % 4 === 3) return 0x85602f;
    return x === [3, 11, 6, 14][y >> 2] ? 0x9a723d : patch(PLANK, (x + 3 * y) % SIZE >> 3, y);
  },
  bricks(x, y, random) {
    const along = (x + (y < 8 ? 0 : 4)) % 8;
    if (y % 8 === 7 || along === 7) return 0x55565e;
    return y % 8 === 0 || along === 0 ? 0xa4a6ac : random.pick(STONE);
  },
  coal_ore: ore(0x35363c, 0x1c1d21),
  iron_ore: ore(0xe6b899, 0xb07a58),
  gold_ore: ore(0xffe066, 0xd9a21e),
  water: (x, y) => patch([0x2c82d0, 0x2c82d0, 0x3089d6, 0x3f98de], (x + 3 * y) % SIZE >> 3, y),
  glass: (x, y) => inset(x, y) === 0 || x + y === 9 && x > 2 && y > 2 ? 0xdff2fa : undefined,
  chest_top: chest,
  chest_side(x, y) {
    if (x > 6 && x < 9 && y > 4 && y < 9) return y === 7 ? 0x55565e : 0xe0e2e8;
    return y === 6 ? 0x4a3018 : chest(x, y);
  },
  tall_grass(x, y) {
    const top = patch([4, 7, 9, 11, 13], x);
    return x % 3 === 0 || y < top ? undefined : y < top + 3 ? 0x8cc956 : patch(GRASS, x);
  },
  flower(x, y) {
    const fromMiddle = Math.abs(x - 7) + Math.abs(y - 7);
    if (fromMiddle < 3) return [0xffd84a, 0xf05a48, 0xd8392f][fromMiddle];
    return y > 7 && x === 7 || y > 11 && Math.abs(x - 7) === 15 - y ? 0x4a9a3b : undefined;
  },
  torch(x, y) {
    const fromFlame = Math.hypot(x - 7.5, 0.7 * (y - 4.5));
    if (fromFlame < 2.1) return fromFlame < 1.3 ? 0xfffbe0 : y < 4 ? 0xff9a2e : 0xffcf4a;
    return y > 6 && (x === 7 || x === 8) ? BARK[2 * (x - 7)] : undefined;
  },
  // Models have plain colours, which this multiplies.
  grain: speckled(0xffffff, 0xf2f2f2, 0xe4e4e4, 0xd6d6d6),
};

/** Cracks that run out from the middle of a face, as far as `reach` texels. */
function cracks(reach: number): Painter {
  return (x, y) => {
    const distance = Math.hypot(x - 7.5, y - 7.5);
    const turn = 3.5 * Math.atan2(y - 7.5, x - 7.5) + 0.8 * Math.sin(1.1 * distance);
    return distance < reach && Math.abs(Math.sin(turn)) * distance < 1.7 ? 0x1a1410 : undefined;
  };
}

function paint(name: string, painter: Painter): Pixels {
  const random = new GameRandom(name);
  const texels = new DataView(new ArrayBuffer(4 * SIZE * SIZE));
  for (let at = 0; at < SIZE * SIZE; at++) {
    const color = painter(at % SIZE, Math.floor(at / SIZE), random);
    texels.setUint32(
      4 * at,
      color === undefined ? (HOLES[name] ?? 0) << 8 : color << 8 | (OPACITY[name] ?? 0xff),
    );
  }
  return { width: SIZE, height: SIZE, data: new Uint8Array(texels.buffer) };
}

export function textures(): [name: string, pixels: Pixels][] {
  const stages = { cracks_0: cracks(3), cracks_1: cracks(6), cracks_2: cracks(11) };
  return Object.entries({ ...PAINTERS, ...stages }).map((
    [name, each],
  ) => [name, paint(name, each)]);
}

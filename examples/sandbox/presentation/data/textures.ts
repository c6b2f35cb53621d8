import { GameRandom } from "@basalt/core";
import * as THREE from "@basalt/render/three";

const SIZE = 16;

const GRASS = [0x6fb444, 0x76bb49, 0x76bb49, 0x82c452, 0x66a93f];
const DIRT = [0x96683f, 0x8c603a, 0x8c603a, 0xa27449, 0x7d5433];
const STONE = [0x94979f, 0x8c8f98, 0x9c9fa6];
const MORTAR = 0x767983;
const SAND = [0xe9d6a0, 0xe4cf96, 0xe9d6a0, 0xf0e0b0, 0xdcc58a];
const LEAVES = [0x3f8f3f, 0x378238, 0x4ca047, 0x2d7033, 0x5aad4e];
const BARK = [0x6f4d2e, 0x5c3f25, 0x7d5836, 0x6f4d2e, 0x523822];
const PLANK = [0xd9a35c, 0xd19a54];
const BATTEN = [0x9c6a36, 0x946331];

/** Gives the colour of a texel, counted from the top left. */
type Painter = (x: number, y: number, random: GameRandom) => number;

/** How many texels from the edge. */
function inset(x: number, y: number): number {
  return Math.min(x, y, SIZE - 1 - x, SIZE - 1 - y);
}

const PAINTERS: Readonly<Record<string, Painter>> = {
  grass: (_x, _y, random) => random.pick(GRASS),
  dirt: (_x, _y, random) => random.pick(DIRT),
  turf: (x, y, random) => random.pick(y < 4 + (x * x + x >> 1) % 3 ? GRASS : DIRT),
  sand: (_x, _y, random) => random.pick(SAND),
  leaves: (_x, _y, random) => random.pick(LEAVES),
  stone: (x, y, random) =>
    (y % 8 === 7 || x === (y < 8 ? 3 : 11)) && random.chance(0.8) ? MORTAR : random.pick(STONE),
  bark: (x, _y, random) => random.chance(0.8) ? BARK[x * 3 % 5] : random.pick(BARK),
  rings: (x, y, random) =>
    inset(x, y) === 0 ? random.pick(BARK) : inset(x, y) % 3 === 0 ? 0xb08850 : 0xcfa869,
  crate(x, y, random) {
    if (inset(x, y) === 1 && (x === y || x + y === SIZE - 1)) return 0x4a4a52;
    if (inset(x, y) < 2 || Math.abs(x - y) < 2) return random.pick(BATTEN);
    return x % 4 === 1 ? 0xb88344 : random.pick(PLANK);
  },
};

/** Pixel art, the same in every game. */
export function pixelTextures(): Record<string, THREE.Texture> {
  return Object.fromEntries(
    Object.entries(PAINTERS).map(([name, paint]) => [name, texture(paint, new GameRandom(name))]),
  );
}

function texture(paint: Painter, random: GameRandom): THREE.Texture {
  const texels = new DataView(new ArrayBuffer(4 * SIZE * SIZE));
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      // A texture's first row is its bottom one.
      texels.setUint32(4 * ((SIZE - 1 - y) * SIZE + x), paint(x, y, random) << 8 | 0xff);
    }
  }
  const made = new THREE.DataTexture(new Uint8Array(texels.buffer), SIZE, SIZE);
  made.colorSpace = THREE.SRGBColorSpace;
  made.wrapS = made.wrapT = THREE.RepeatWrapping;
  made.minFilter = THREE.LinearMipmapLinearFilter;
  made.generateMipmaps = true;
  made.needsUpdate = true;
  return made;
}

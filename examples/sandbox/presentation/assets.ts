import { GameRandom } from "@basalt/core";
import type { Assets } from "@basalt/render";
import { MeshLambertMaterial } from "@basalt/render/three";
import { commonAssets } from "../../common/assets.ts";
import { BOX, model, pair, type Piece, piece } from "../../common/modelling.ts";

const WHITE = 0xffffff;
const SKIN = 0xf2c19b;
const HAIR = 0x4d3220;
const DARK = 0x252a38;
const SHELL = 0xeef1f5;
const ORANGE = 0xff8a24;

/** Limbs hang from their joints, and all face -Z. White parts take a colour when they are attached. */
export function sandboxAssets(): Assets {
  const assets = commonAssets();
  const textures = pixelTextures();
  assets.add({
    textures,
    materials: { crate: new MeshLambertMaterial({ map: textures.crate }) },
    meshes: {
      leg: model(
        piece(BOX, WHITE, [0.23, 0.56, 0.25], [0, -0.28, 0]),
        piece(BOX, 0x707070, [0.24, 0.14, 0.32], [0, -0.63, -0.03]),
      ),
      arm: model(piece(BOX, WHITE, [0.16, 0.6, 0.2], [0, -0.24, 0])),
      shirt: model(piece(BOX, WHITE, [0.5, 0.62, 0.3], [0, 0.31, 0])),
      head: model(
        piece(BOX, SKIN, 0.44, [0, 0.22, 0]),
        piece(BOX, HAIR, [0.48, 0.14, 0.48], [0, 0.41, 0]),
        piece(BOX, HAIR, [0.48, 0.26, 0.14], [0, 0.22, 0.17]),
        pair((side) => piece(BOX, DARK, [0.07, 0.09, 0.02], [0.1 * side, 0.22, -0.22])),
      ),
      robot: model(
        piece(BOX, ORANGE, [0.52, 0.52, 0.4], [0, 0.26, 0]),
        piece(BOX, SHELL, [0.28, 0.2, 0.44], [0, 0.3, 0]),
        piece(BOX, SHELL, [0.56, 0.4, 0.46], [0, 0.75, 0]),
        piece(BOX, DARK, [0.46, 0.22, 0.04], [0, 0.75, -0.23]),
        pair((side) => piece(BOX, 0x5ff0ff, [0.09, 0.12, 0.04], [0.11 * side, 0.75, -0.25])),
        piece(BOX, ORANGE, [0.66, 0.18, 0.18], [0, 0.75, 0]),
        piece(BOX, DARK, [0.3, 0.16, 0.04], [0, 0.75, 0.23]),
        piece(BOX, DARK, [0.04, 0.1, 0.04], [0, 1, 0]),
        piece(BOX, 0xff4030, 0.1, [0, 1.06, 0]),
      ),
      highlight: model(edges(1.01, 0.022)),
    },
  });
  return assets;
}

/** The edges of a cube as thin bars, since a line is one pixel wide on most devices. */
function edges(size: number, thickness: number): Piece[] {
  const half = size / 2;
  const long = size + thickness;
  return [-half, half].flatMap((a) =>
    [-half, half].flatMap((b) => [
      piece(BOX, WHITE, [long, thickness, thickness], [0, a, b]),
      piece(BOX, WHITE, [thickness, long, thickness], [a, 0, b]),
      piece(BOX, WHITE, [thickness, thickness, long], [a, b, 0]),
    ])
  );
}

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
function pixelTextures(): Record<string, THREE.Texture> {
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

import type { Assets } from "@basalt/render";
import { MeshLambertMaterial } from "@basalt/render/three";
import { commonAssets } from "../../../common/assets.ts";
import { BOX, model, pair, type Piece, piece } from "../../../common/modelling.ts";
import { pixelTextures } from "./textures.ts";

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

import * as THREE from "@basalt/render/three";
import { assertEquals } from "@std/assert";
import {
  basic,
  BLACK,
  BLUE,
  CLEAR,
  GREEN,
  quad,
  RED,
  Stage,
  textureOf,
  WHITE,
} from "../fixtures_test.ts";

function showing(map: THREE.Texture, width: number, height: number): Stage {
  return new Stage(width, height, quad(width, height, basic("white", { map })));
}

Deno.test("a texture's first row is at the bottom, unless it is flipped", async () => {
  const map = textureOf(2, [RED, GREEN, BLUE, WHITE]);
  const stage = showing(map, 4, 2);
  assertEquals(await stage.rows(), ["BBWW", "RRGG"]);
  map.flipY = map.needsUpdate = true;
  assertEquals(await stage.rows(), ["RRGG", "BBWW"]);
});

Deno.test("sRGB texels are decoded, and linear ones are not", async () => {
  const texels = [[51, 102, 204, 255]];
  const colorSpace = THREE.SRGBColorSpace;
  assertEquals((await showing(textureOf(1, texels, { colorSpace }), 1, 1).draw()).at(0, 0), [
    51,
    102,
    204,
  ]);
  (await showing(textureOf(1, texels), 1, 1).draw()).expect(0, 0, [0.2, 0.4, 0.8]);
});

Deno.test("coordinates are transformed, then clamped, repeated or mirrored", async () => {
  const cases = [
    [THREE.ClampToEdgeWrapping, "RRRRGBBBB"],
    [THREE.RepeatWrapping, "RGBRGBRGB"],
    [THREE.MirroredRepeatWrapping, "BGRRGBBGR"],
  ] as const;
  for (const [wrap, row] of cases) {
    const wide = textureOf(3, [RED, GREEN, BLUE], { wrapS: wrap });
    const tall = textureOf(1, [BLUE, GREEN, RED], { wrapT: wrap });
    for (const map of [wide, tall]) map.repeat.set(3, 3), map.offset.set(-1, -1);
    assertEquals(await showing(wide, 9, 1).rows(), [row]);
    assertEquals((await showing(tall, 1, 9).rows()).join(""), row);
  }
});

Deno.test("a linear filter mixes the four nearest texels", async () => {
  const map = textureOf(2, [RED, GREEN, BLUE, BLACK], { magFilter: THREE.LinearFilter });
  (await showing(map, 4, 4).draw()).expect(1, 2, [9 / 16, 3 / 16, 3 / 16]);
});

Deno.test("a small texture uses its mipmaps, if it has them", async () => {
  // The middle pixel is on a white texel. Its next levels are 1/2 and 1/4.
  const texels = [BLACK, WHITE, BLACK, BLACK];
  const third = Math.log2(3) - 1;
  const cases = [
    [THREE.NearestMipmapLinearFilter, false, 1],
    [THREE.NearestFilter, true, 1],
    [THREE.NearestMipmapNearestFilter, true, 0.25],
    [THREE.NearestMipmapLinearFilter, true, 0.5 * (1 - third) + 0.25 * third],
  ] as const;
  for (const [minFilter, generateMipmaps, grey] of cases) {
    const map = textureOf(4, texels, { minFilter, generateMipmaps });
    map.repeat.x = 0.75;
    (await showing(map, 1, 1).draw()).expect(0, 0, grey);
  }
});

Deno.test("textures follow perspective on a floor that starts behind the camera", async () => {
  const ramp = textureOf(1, Array.from({ length: 200 }, (_, row) => [row, row, row, 255]));
  const floor = quad(20, 20, basic("white", { map: ramp }), [0, -1, -0.05]).rotateX(-Math.PI / 2);
  const picture = await new Stage(1, 8, floor).withPerspective().draw();
  for (let row = 4; row < 8; row++) {
    picture.expect(0, row, Math.floor((9.95 + 4 / (row - 3.5)) * 10) / 255);
  }
});

Deno.test("alphaTest leaves holes in colour and in depth", async () => {
  const fence = quad(2, 1, basic("white", { map: textureOf(2, [RED, CLEAR]), alphaTest: 0.5 }));
  const wall = quad(2, 1, basic("blue"), [0, 0, -1]);
  const stage = new Stage(2, 1, fence, wall);
  for (wall.renderOrder of [-1, 1]) assertEquals(await stage.rows(), ["RB"]);
});

import { Game } from "@basalt/core";
import { Assets, installRender, NodeRef, Stage } from "@basalt/render";
import {
  loadAssets,
  type LoadProgress,
  MAX_TEXTURE_SIZE,
  type TextureSource,
} from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertRejects,
  assertStrictEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import jpeg from "jpeg-js";
import { BLUE, bytesOf, embedded, folderOf, glb, png, RED, RED_OVER_BLUE, wall } from "./files.ts";

async function textureOf(it: Uint8Array | TextureSource): Promise<THREE.DataTexture> {
  const texture = (await loadAssets({ textures: { it } })).texture("it");
  assert(texture instanceof THREE.DataTexture && texture.image.data instanceof Uint8Array);
  return texture;
}

async function pixelsOf(source: Uint8Array): Promise<number[]> {
  return [...(await textureOf({ source, flipY: false })).image.data!];
}

const grey = (level: number, alpha = 255) => [level, level, level, alpha];
const PLTE = [255, 0, 0, 0, 0, 255];
const ORANGE = jpeg.encode({
  width: 9,
  height: 9,
  data: Uint8Array.from(Array(81).fill([240, 120, 20, 255]).flat()),
}, 95).data;

Deno.test("every kind of PNG becomes RGBA bytes", async () => {
  const cases: Record<string, [Uint8Array, ...number[][]]> = {
    "1-bit grey, padded rows": [
      png([[0b10100000], [0b01000000]], { width: 3, depth: 1, type: 0 }),
      ...[255, 0, 255, 0, 255, 0].map((level) => grey(level)),
    ],
    "4-bit grey, keyed": [
      png([[0x5f]], { width: 2, depth: 4, type: 0, chunks: { tRNS: [0, 5] } }),
      grey(85, 0),
      grey(255),
    ],
    "16-bit grey": [png([[0x80, 0x01]], { width: 1, depth: 16, type: 0 }), grey(128)],
    "grey and alpha": [png([[9, 70]], { width: 1, type: 4 }), grey(9, 70)],
    "RGB, keyed": [
      png([[1, 2, 3, 1, 2, 4, 255, 0, 0]], {
        width: 3,
        type: 2,
        chunks: { tRNS: [0, 1, 0, 2, 0, 3] },
      }),
      [1, 2, 3, 0],
      [1, 2, 4, 255],
      RED,
    ],
    "RGB with a suggested palette": [png([[1, 2, 3]], { width: 1, type: 2, chunks: { PLTE } }), [
      1,
      2,
      3,
      255,
    ]],
    "16-bit RGBA": [png([[255, 255, 0, 0, 64, 64, 128, 128]], { width: 1, depth: 16, type: 6 }), [
      255,
      0,
      64,
      128,
    ]],
    "2-bit palette with alpha": [
      png([[0b01000000]], { width: 2, depth: 2, type: 3, chunks: { PLTE, tRNS: [7] } }),
      BLUE,
      [255, 0, 0, 7],
    ],
    "interlaced palette": [
      png([[0], [1], [1, 0]], { width: 2, height: 2, type: 3, interlaced: true, chunks: { PLTE } }),
      RED,
      BLUE,
      BLUE,
      RED,
    ],
  };
  for (const [name, [file, ...pixels]] of Object.entries(cases)) {
    assertEquals(await pixelsOf(file), pixels.flat(), name);
  }
});

Deno.test("a JPEG becomes RGBA bytes, from a view into a larger buffer too", async () => {
  const pixels = await pixelsOf(Uint8Array.from([0, ...ORANGE]).subarray(1));
  assertEquals(pixels.length, 9 * 9 * 4);
  pixels.forEach((value, at) => assertAlmostEquals(value, [240, 120, 20, 255][at % 4], 3));
});

Deno.test("a loose texture is sRGB, repeats, and has its bottom row at v = 0", async () => {
  const plain = await textureOf(RED_OVER_BLUE);
  assertEquals([...plain.image.data!], [...BLUE, ...RED]);
  assertEquals(
    [plain.flipY, plain.colorSpace, plain.wrapT, plain.magFilter, plain.generateMipmaps],
    [false, THREE.SRGBColorSpace, THREE.RepeatWrapping, THREE.LinearFilter, true],
  );
  const data = await textureOf({
    source: RED_OVER_BLUE,
    colorSpace: "linear",
    filter: "nearest",
    wrap: "clamp",
  });
  assertEquals([data.colorSpace, data.wrapS, data.magFilter], [
    THREE.NoColorSpace,
    THREE.ClampToEdgeWrapping,
    THREE.NearestFilter,
  ]);
});

Deno.test("a bad picture is refused with its cause", async () => {
  const flipped = RED_OVER_BLUE.slice();
  flipped[45] ^= 1;
  const cases: [Uint8Array | TextureSource, string][] = [
    // It has no pixels, so only a check before decoding can say this.
    [png([], { width: MAX_TEXTURE_SIZE + 1, height: 1, type: 6 }), "8193 by 1 pixels"],
    [RED_OVER_BLUE.subarray(0, 50), "the PNG is damaged or cut short"],
    [flipped, "the PNG is damaged"],
    [png([RED], { width: 1, height: 2, type: 6 }), "the PNG is damaged"],
    [ORANGE.subarray(0, ORANGE.length - 12), "the JPEG is damaged or cut short"],
    [png([[0]], { width: 1, depth: 1, type: 0, interlaced: true }), "without interlacing"],
    [png([[2]], { width: 1, type: 3, chunks: { PLTE } }), "its palette has no colour 2"],
    [bytesOf("GIF89a\x01\x00\x01\x00\x00\x00"), "it is a GIF picture"],
    [new Uint8Array(), "not a picture"],
    [{ source: RED_OVER_BLUE, wrap: "loop" as never }, 'wrap must be "repeat" or'],
    [{ source: 7 as never }, "a source must be a URL, a path or bytes, but is 7"],
  ];
  for (const [file, cause] of cases) await assertRejects(() => textureOf(file), Error, cause);
});

Deno.test("paths, URLs and bytes load, and progress rises to the total", async () => {
  const model = await glb(wall());
  const seen: LoadProgress[] = [];
  using folder = folderOf({ "old bark.png": RED_OVER_BLUE, "wall.glb": model });
  const { base } = folder;
  const into = new Assets();
  const assets = await loadAssets({
    textures: { bark: "old bark.png" },
    models: { wall: new URL("wall.glb", base) },
    meshes: { wall: model.slice().buffer },
  }, { base, into, onProgress: (progress) => seen.push(progress) });
  assertStrictEquals(assets, into);
  assertEquals(seen, [0, 1, 2, 3].map((loaded) => ({ loaded, total: 3 })));

  const copy = assets.model("wall");
  const mixer = new THREE.AnimationMixer(copy);
  assertEquals(copy.animations.map(({ name }) => name), ["rise"]);
  mixer.clipAction(copy.animations[0]).play();
  mixer.update(1);
  assertEquals(copy.children[0].position.y, 2);
});

Deno.test("a mesh is the whole scene, placed, facing outwards, and with v running up", async () => {
  const mesh = (await loadAssets({ meshes: { wall: await glb(wall()) } })).mesh("wall");
  const { position, normal, uv } = mesh.attributes;
  assertEquals([...position.array], [5, 0, 0, 6, 0, 0, 5, 1, 0, 5, 1, 2, 4, 0, 2, 5, 0, 2]);
  assertEquals([normal.getZ(0), normal.getZ(3)], [1, 1]);
  assertEquals([uv.getY(0), uv.getY(2)], [0, 1]);
  const empty = bytesOf({ asset: { version: "2.0" }, scenes: [{}] });
  await assertRejects(
    () => loadAssets({ meshes: { empty } }),
    Error,
    '"empty": it has no triangles',
  );
});

Deno.test("a failure names the asset, its file and the cause, and adds nothing", async () => {
  using folder = folderOf({ "bark.png": RED_OVER_BLUE });
  const into = new Assets();
  const files = { textures: { bark: "bark.png" }, models: { knight: "gone.glb" } };
  const { message } = await assertRejects(
    () => loadAssets(files, { base: folder.base, into }),
    Error,
  );
  assertStringIncludes(message, 'Cannot load the model "knight" from "gone.glb": file:');
  assert(/no such file|cannot find/i.test(message), message);
  assertThrows(() => into.texture("bark"));
  await assertRejects(() => loadAssets(files), Error, "Pass { base: import.meta.url }");
  await assertRejects(() => loadAssets({ sounds: {} } as never), Error, 'no option "sounds"');
});

Deno.test("files load from a server, whose refusal is reported", async () => {
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      url.endsWith("/bark.png")
        ? new Response(RED_OVER_BLUE.slice())
        : new Response("", { status: 404 }),
  );
  const base = `http://127.0.0.1:${server.addr.port}/art/`;
  const assets = await loadAssets({ textures: { bark: "bark.png" } }, { base });
  assertEquals(assets.texture("bark").height, 2);
  await assertRejects(
    () => loadAssets({ textures: { moss: "moss.png" } }, { base }),
    Error,
    "art/moss.png could not be read: the server answered 404",
  );
});

Deno.test("an abort rejects with its reason, ends progress and adds nothing", async () => {
  const control = new AbortController();
  const reason = new Error("left");
  const into = new Assets();
  let most = 0;
  const error = await assertRejects(() =>
    loadAssets({ textures: { a: RED_OVER_BLUE, b: RED_OVER_BLUE } }, {
      into,
      signal: control.signal,
      onProgress({ loaded }) {
        most = loaded;
        if (loaded === 1) control.abort(reason);
      },
    })
  );
  assertStrictEquals(error, reason);
  assertEquals(most, 1);
  assertThrows(() => into.texture("a"));
});

Deno.test("quantised positions become floats", async () => {
  const document = wall();
  const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
  primitive.getAttribute("POSITION")!.setNormalized(true)
    .setArray(Int16Array.of(0, 0, 0, 32767, 0, 0, 0, 32767, 0));
  const json = await embedded(document);
  json.extensionsUsed = json.extensionsRequired = ["KHR_mesh_quantization"];
  const { position } = (await loadAssets({ meshes: { it: bytesOf(json) } })).mesh("it").attributes;
  assertEquals([...position.array.subarray(0, 9)], [5, 0, 0, 6, 0, 0, 5, 1, 0]);
});

Deno.test("a model's node is found by its name in Blender, dot and all", async () => {
  const assets = await loadAssets({ models: { wall: await glb(wall()) } });
  using game = Game.boot({ features: [installRender({ assets })] });
  const model = assets.model("wall");
  const entity = game.world.spawn([NodeRef(model)]);
  const stage = game.world.resource(Stage);
  for (const name of ["Wall.001", "Wall001"]) {
    assertStrictEquals(stage.nodeNamed(name, entity), model.children[0]);
    assertStrictEquals(stage.nodeNamed(name), model.children[0]);
  }
});

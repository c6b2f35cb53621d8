import { loadAssets, loadGltf } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import {
  assertAlmostEquals,
  assertEquals,
  assertRejects,
  assertStrictEquals,
  assertStringIncludes,
} from "@std/assert";
import { Buffer } from "node:buffer";
import { compileOnce } from "../../render/bridge/load/decoders/load_decoder.ts";
import { banner, BANNER_PICTURE } from "./banner.ts";
import { BLUE, bytesOf, embedded, png, RED, wall, warningsOf } from "./files.ts";
import { avif, losslessWebp, optimize, split } from "./optimize.ts";

function assertNear(actual: ArrayLike<number>, expected: number[], tolerance = 1e-3): void {
  expected.forEach((value, at) => assertAlmostEquals(actual[at], value, tolerance));
}

for (const geometry of ["draco", "meshopt"] as const) {
  Deno.test(`a ${geometry} and WebP model keeps its shape, picture, skin, morph and clip`, async () => {
    const file = await optimize(banner(), { geometry, webp: true });
    assertStringIncludes(split(file).json.extensionsRequired!.join(), geometry);
    assertStringIncludes(split(file).json.extensionsRequired!.join(), "EXT_texture_webp");
    const assets = await loadAssets({ models: { file }, meshes: { file } });

    const merged = assets.mesh("file");
    merged.computeBoundingBox();
    assertEquals(merged.index!.count, 12);
    assertNear([...merged.boundingBox!.min, ...merged.boundingBox!.max], [-1, -1, -2, 1, 1, 0]);

    const model = assets.model("file");
    const cloth = model.getObjectByName("Cloth") as THREE.SkinnedMesh;
    const { data } =
      ((cloth.material as THREE.MeshStandardMaterial).map as THREE.DataTexture).image;
    assertNear(data!, RED, 12);
    assertNear(data!.slice(-4), BLUE, 12);

    const mixer = new THREE.AnimationMixer(model);
    mixer.clipAction(model.animations[0]).play();
    mixer.update(0.5);
    model.updateMatrixWorld();
    assertNear([...new THREE.Box3().setFromObject(cloth, true).max], [1, 2, 0.5]);
  });
}

Deno.test("a WebP texture keeps the colour of its faint pixels, and adds no global", async () => {
  const pixels = [200, 100, 50, 3, ...BLUE];
  const source = await losslessWebp(png([pixels], { width: 2, type: 6 }));
  const texture = (await loadAssets({ textures: { source } })).texture("source");
  assertEquals([...(texture as THREE.DataTexture).image.data!], pixels);
  assertEquals(globalThis.location, undefined);
});

Deno.test("a KTX2 or AVIF texture is refused with the command that converts it", async () => {
  const ktx2 = Uint8Array.from([0xab, ...bytesOf("KTX 20"), 0xbb, 13, 10, 26, 10, ...Array(68)]);
  const formats = [
    ["KHR_texture_basisu", ktx2, "gltf-transform ktxdecompress"],
    ["EXT_texture_avif", await avif(BANNER_PICTURE), "gltf-transform webp"],
  ] as const;
  for (const [extension, picture, command] of formats) {
    const json = await embedded(wall());
    const source = json.images!.push({
      uri: `data:;base64,${Buffer.from(picture).toString("base64")}`,
    }) - 1;
    json.textures![0].extensions = { [extension]: { source } };
    assertEquals(await warningsOf(() => loadGltf(bytesOf(json))), [], "it has a PNG too");

    delete json.textures![0].source;
    json.extensionsRequired = [extension];
    await assertRejects(() => loadGltf(bytesOf(json)), Error, command);
    await assertRejects(() => loadAssets({ textures: { picture } }), Error, "Convert");
  }
});

Deno.test("a decoder that fails to download is tried again, and is then kept", async () => {
  const emptyModule = Uint8Array.of(0, ...bytesOf("asm"), 1, 0, 0, 0);
  const responses = [new Response("", { status: 503 }), new Response(emptyModule)];
  const compile = compileOnce(() => Promise.resolve(responses.shift()!));
  await assertRejects(compile, Error, "answered 503");
  assertStrictEquals(await compile(), await compile());
});

Deno.test("each decoder's WebAssembly is of the version that its script is pinned to", () => {
  const read = (path: string) =>
    Deno.readTextFileSync(new URL(`../../render/bridge/${path}`, import.meta.url));
  const { imports } = JSON.parse(read("deno.json"));
  for (const [decoder, from] of [["draco", "draco3dgltf"], ["webp", "@jsquash/webp"]]) {
    assertStringIncludes(
      read(`load/decoders/${decoder}.ts`),
      `fetch(import.meta.resolve("${imports[from]}/`,
    );
  }
});

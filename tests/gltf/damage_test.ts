import { GameRandom } from "@basalt/core";
import { loadAssets, loadGltf } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { assert, assertEquals, assertFalse, assertRejects } from "@std/assert";
import { gzipSync } from "node:zlib";
import { banner } from "./banner.ts";
import { type Data, png, rawFile, TRIANGLE, warningsOf } from "./files.ts";
import { join, optimize, split } from "./optimize.ts";

const MESHES = [{ primitives: [{ attributes: { POSITION: 0 } }] }];
const OVER_THE_LIMIT = "would take it over the size limit of";

const withPrimitive = (primitive: object, ...data: Data[]) =>
  rawFile({ nodes: [{ name: "A", mesh: 0 }], meshes: [{ primitives: [primitive] }] }, ...data);
const withAccessor = (accessor: object) =>
  rawFile({
    nodes: [{ mesh: 0 }],
    meshes: MESHES,
    accessors: [{ componentType: 5126, type: "VEC3", count: 3, ...accessor }],
  }, TRIANGLE);

Deno.test("a refusal says where the fault is", async () => {
  const weights: Data = ["VEC4", Float32Array.from({ length: 12 }, (_, at) => at % 4 ? 0 : 1)];
  const chain = Array.from({ length: 1001 }, (_, at) => ({ children: at < 1000 ? [at + 1] : [] }));
  const cases: [Uint8Array, string][] = [
    [
      withPrimitive({ attributes: { POSITION: 0, NORMAL: 1 } }, TRIANGLE),
      "meshes[0].primitives[0].attributes.NORMAL must be the index of one of its 1 accessors, but is 1",
    ],
    [withPrimitive({}), "meshes[0].primitives[0].attributes is missing"],
    [withAccessor({ count: -1 }), "accessors[0].count must be a whole number of 0 or more"],
    [withAccessor({ bufferView: 0, count: 4 }), "ends at byte 48 of bufferViews[0], which has 36"],
    [withAccessor({ type: "VEC2" }), "POSITION must be a VEC3, but is a VEC2"],
    [
      withPrimitive({ attributes: { POSITION: 0 }, indices: 1 }, TRIANGLE, [
        "SCALAR",
        Uint8Array.of(0, 1, 3),
      ]),
      'the mesh "A" uses vertex 3, but has only 3',
    ],
    [
      rawFile(
        {
          nodes: [{ name: "A", mesh: 0, skin: 0 }, {}],
          skins: [{ joints: [1] }],
          meshes: [{ primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } }] }],
        },
        TRIANGLE,
        ["VEC4", new Uint8Array(12).fill(1)],
        weights,
      ),
      'the mesh "A" uses a joint that is not among the 1 of its skin',
    ],
    [rawFile({ nodes: chain }), "unnamed node 1000 is over 1000 levels deep"],
  ];
  for (const [file, cause] of cases) await assertRejects(() => loadGltf(file), Error, cause);
});

Deno.test("a small file cannot ask for any amount of memory", async () => {
  const huge = withAccessor({ count: 3e8 });
  await assertRejects(() => loadGltf(huge), Error, `accessors[0] ${OVER_THE_LIMIT} 1,073,741,824`);

  const meshopt = split(await optimize(banner(), { geometry: "meshopt" }));
  const { meshes, accessors, bufferViews } = meshopt.json;
  const positions = accessors![meshes![0].primitives[0].attributes.POSITION];
  const { extensions } = bufferViews![positions.bufferView!];
  Object.assign(extensions!.EXT_meshopt_compression!, { count: 3e9 });
  const manyObjects = rawFile({
    scenes: [{ nodes: [...Array(1000).keys()] }],
    nodes: Array(1000).fill({ mesh: 0 }),
    meshes: [{ primitives: Array(1000).fill(MESHES[0].primitives[0]) }],
  }, TRIANGLE);
  for (const file of [join(meshopt.json, meshopt.body), manyObjects]) {
    await assertRejects(() => loadGltf(file), Error, OVER_THE_LIMIT);
  }
});

Deno.test("maxBytes covers downloads, pixels, inflation, Draco and merging", async () => {
  const maxBytes = 100_000;
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () =>
      new Response(gzipSync(new Uint8Array(2 * maxBytes)), {
        headers: { "content-encoding": "gzip" },
      }),
  );
  const grid = banner();
  const [, peg] = grid.getRoot().listMeshes();
  const [primitive] = peg.listPrimitives();
  primitive.setAttribute("TEXCOORD_0", null).getAttribute("POSITION")!
    .setArray(Float32Array.from({ length: 45_000 }, (_, at) => Math.floor(at / 3)));
  const draco = await optimize(grid, { geometry: "draco" });
  assert(draco.length < maxBytes / 2);
  const repeated = rawFile({
    scenes: [{ nodes: [...Array(10).keys()] }],
    nodes: Array(10).fill({ mesh: 0 }),
    meshes: MESHES,
  }, ["VEC3", new Float32Array(900)]);

  const cases = [
    [{ models: { it: `http://127.0.0.1:${server.addr.port}/` } }, "its bytes"],
    [{ textures: { it: png([], { width: 200, height: 200, type: 6 }) } }, "200 by 200 pixels"],
    [{ textures: { it: png([Array(2 * maxBytes).fill(0)], { width: 1, type: 6 }) } }, "the PNG"],
    [{ models: { it: draco } }, "decompressing it"],
    [{ meshes: { it: repeated } }, "merging its meshes"],
  ] as const;
  for (const [sources, purpose] of cases) {
    const message = `${purpose} ${OVER_THE_LIMIT} 100,000 bytes`;
    await assertRejects(() => loadAssets(sources, { maxBytes }), Error, message);
  }
  await loadAssets({ models: { repeated } }, { maxBytes });
  await loadGltf(draco, { maxBytes: Infinity });
  await assertRejects(() => loadGltf(draco, { maxBytes: NaN }), Error, "maxBytes must be");
});

const ODD_VALUES = [
  ...[undefined, null, true, "", "length", "constructor", "VEC4", "weights", [], {}, [null], [{}]],
  ...[-1, 0, 1, 2, 3, 5, 6, 0.5, 255, 5121, 5126, 1e6, 2 ** 31, 1e300],
];

/** Every object or list in some JSON, with each of its keys. */
function slotsOf(json: unknown): [Record<string, unknown>, string][] {
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).flatMap(([key, value]) => [
    [json, key] as [Record<string, unknown>, string],
    ...slotsOf(value),
  ]);
}

function mutate(file: Uint8Array, random: GameRandom): Uint8Array {
  const below = (count: number) => Math.floor(random.next() * count);
  const corrupt = (bytes: Uint8Array) => bytes[below(bytes.length)] = below(256);
  const { json, body } = split(file);
  const kind = below(10);
  for (let changes = 1 + below(3); changes > 0; changes--) {
    if (kind < 3) corrupt(body);
    if (kind < 4) continue;
    const [holder, key] = random.pick(slotsOf(json));
    holder[key] = structuredClone(random.pick(ODD_VALUES));
  }
  const mutated = join(json, body);
  if (kind === 3) corrupt(mutated.subarray(0, below(2) ? 20 : undefined));
  return mutated;
}

/** Does with a file what a game would. */
async function use(file: Uint8Array): Promise<void> {
  const options = { maxBytes: 50e6 };
  const level = await loadGltf(file, options);
  level.root.triangles({ descendants: true });
  for (const node of level.nodes) node.copyVisible();

  const model = (await loadAssets({ models: { file } }, options)).model("file");
  const mixer = new THREE.AnimationMixer(model);
  for (const clip of model.animations) mixer.clipAction(clip).play();
  mixer.update(0.5);
  model.updateMatrixWorld();
  new THREE.Box3().setFromObject(model, true);
  await loadAssets({ meshes: { file } }, options);
}

// An unhandled rejection fails the whole test file. BASALT_FUZZ_RUNS sets a longer search.
const RUNS = Number(Deno.env.get("BASALT_FUZZ_RUNS") ?? 100);
const CRASH = /Cannot (read|set|convert)|is not (a function|iterable)|out of bounds|THREE\./;

for (const geometry of [undefined, "draco", "meshopt"] as const) {
  Deno.test(`a mutated ${geometry ?? "plain"} file works, or is refused with a cause`, async () => {
    const file = await optimize(banner(), { geometry, webp: geometry === "meshopt" });
    let refusals = 0;
    for (let seed = 1; seed <= RUNS; seed++) {
      try {
        await warningsOf(() => use(mutate(file, new GameRandom(seed))));
      } catch (error) {
        const { message, cause, stack } = error as Error;
        const report = `seed ${seed}: ${(cause as Error)?.stack ?? stack}`;
        assert(message.startsWith("Cannot load"), report);
        assertEquals((cause as Error).constructor, Error, report);
        assertFalse(CRASH.test(message), report);
        refusals++;
      }
    }
    assert(refusals > RUNS / 10 && refusals < RUNS * 0.9, `${refusals} of ${RUNS} were refused`);
  });
}

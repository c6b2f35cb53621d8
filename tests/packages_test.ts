/** Holds the rules about what may import what against Deno's own module graph. */
import { assert, assertEquals } from "@std/assert";

interface Package {
  readonly folder: string;
  /** Which of our own packages, and which of `RESTRICTED`, it may import. */
  readonly mayImport: readonly string[];
  /** Whether its results are simulation state, which must be the same in every engine. */
  readonly simulates: boolean;
}

const PACKAGES: Record<string, Package> = {
  "@basalt/core": { folder: "core/", mayImport: [], simulates: true },
  "@basalt/scene": { folder: "scene/", mayImport: ["@basalt/core"], simulates: true },
  "@basalt/voxel": {
    folder: "voxel/",
    mayImport: ["@basalt/core", "@basalt/scene"],
    simulates: true,
  },
  "@basalt/physics": {
    folder: "physics/",
    mayImport: ["@basalt/core", "@basalt/scene", "@basalt/voxel", "@dimforge/rapier3d-compat"],
    simulates: true,
  },
  "@basalt/culling": {
    folder: "render/culling/",
    mayImport: ["@basalt/core", "@basalt/scene"],
    simulates: true,
  },
  "@basalt/render": {
    folder: "render/bridge/",
    mayImport: ["@basalt/core", "@basalt/scene", "@basalt/voxel", "three", "@types/three"],
    simulates: false,
  },
  "@basalt/backend": {
    folder: "render/backend/",
    mayImport: ["@basalt/core", "@basalt/render", "three", "@types/three"],
    simulates: false,
  },
  "@basalt/audio": {
    folder: "render/audio/",
    mayImport: ["@basalt/core", "@basalt/scene"],
    simulates: false,
  },
  "@basalt/ui": {
    folder: "render/ui/",
    mayImport: ["@basalt/core", "@basalt/scene", "preact"],
    simulates: false,
  },
  "@basalt/dev": {
    folder: "render/dev/",
    mayImport: ["@basalt/core", "@basalt/backend"],
    simulates: false,
  },
  "@basalt/engine": {
    folder: "./",
    mayImport: ["core", "scene", "culling", "voxel", "physics"].map((name) => `@basalt/${name}`),
    simulates: true,
  },
};

/** The folders of core, from the bottom up. Each imports only from its own layer and those below. */
const CORE_LAYERS = [
  ["errors", "math", "values"],
  ["ecs"],
  ["loop"],
  ["history"],
  ["game"],
  ["net", "server", "batch", "testing"],
  ["mod.ts", "support.ts"],
];

/** Any package may use other npm libraries, for plumbing. */
const RESTRICTED = /^(@basalt\/|@dimforge\/rapier|(@types\/)?three$|@?preact)/;

/** These differ in the last bit between engines, or are not seeded. */
const UNPORTABLE =
  /\bMath\s*\.\s*(a?(sin|cos|tan)h?|atan2|pow|exp|expm1|log(2|10|1p)?|cbrt|hypot|random)\b/g;

/**
 * The gl-matrix functions that simulation code may use. Each is plain arithmetic on its arguments.
 * Many others use `Math`'s trigonometry, or round through a `Float32Array` of their own.
 */
const GL_MATRIX_ARITHMETIC = {
  vec3: ["add", "cross", "dot", "length", "scale", "scaleAndAdd", "set", "subtract"],
  quat: ["multiply"],
};

const ROOT = new URL("../", import.meta.url);

interface Module {
  readonly specifier: string;
  readonly error?: string;
  readonly dependencies?: readonly {
    readonly specifier: string;
    readonly code?: { readonly specifier?: string };
    readonly type?: { readonly specifier?: string };
  }[];
}

interface Import {
  /** As the source has it. */
  readonly written: string;
  /** A path from the root for our own files, and otherwise the full specifier. */
  readonly target: string;
}

function configOf(folder: string) {
  return JSON.parse(Deno.readTextFileSync(new URL(`${folder}deno.json`, ROOT)));
}

function pathOf(specifier: string): string {
  return specifier.startsWith(ROOT.href) ? specifier.slice(ROOT.href.length) : specifier;
}

/** The package that a file of ours, or a registry's specifier, belongs to. */
function packageOf(target: string): string {
  if (target.includes(":")) return /^\w+:\/?((@[^/]+\/)?[^@/]*)/.exec(target)![1];
  const names = Object.keys(PACKAGES);
  return names.find((name) => target.startsWith(PACKAGES[name].folder)) ??
    (target.includes("/") ? target : "@basalt/engine");
}

const graphs = new Map<string, Map<string, Import[]>>();

/** The imports of each of a package's files that its exports reach, type imports included. */
function graphOf(name: string): Map<string, Import[]> {
  if (!graphs.has(name)) graphs.set(name, readGraph(name));
  return graphs.get(name)!;
}

function readGraph(name: string): Map<string, Import[]> {
  const { folder } = PACKAGES[name];
  const { exports } = configOf(folder);
  const graph = new Map<string, Import[]>();
  for (const entry of typeof exports === "string" ? [exports] : Object.values<string>(exports)) {
    const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), {
      args: ["info", "--json", folder + entry],
      cwd: ROOT,
    }).outputSync();
    assert(success, new TextDecoder().decode(stderr));
    for (const module of JSON.parse(new TextDecoder().decode(stdout)).modules as Module[]) {
      const path = pathOf(module.specifier);
      if (packageOf(path) !== name) continue;
      assertEquals(module.error, undefined);
      const imports = (module.dependencies ?? []).map(({ specifier, code, type }) => ({
        written: specifier,
        target: pathOf(code?.specifier ?? type?.specifier ?? specifier),
      }));
      graph.set(path, imports);
    }
  }
  assert(graph.size > 0, `found no file of ${name}`);
  return graph;
}

function findCycle(graph: Map<string, Import[]>): string[] | undefined {
  const cleared = new Set<string>();
  function walk(path: string, trail: string[]): string[] | undefined {
    if (trail.includes(path)) return [...trail.slice(trail.indexOf(path)), path];
    if (cleared.has(path)) return undefined;
    for (const { target } of graph.get(path) ?? []) {
      const cycle = walk(target, [...trail, path]);
      if (cycle) return cycle;
    }
    cleared.add(path);
  }
  return [...graph.keys()].map((path) => walk(path, [])).find(Boolean);
}

Deno.test("the table has every package of the workspace", () => {
  const names = ["./", ...configOf("./").workspace].map((folder) => configOf(`${folder}/`).name);
  assertEquals(names.filter(Boolean).sort(), Object.keys(PACKAGES).sort());
});

function layerOf(path: string): number {
  const layer = CORE_LAYERS.findIndex((names) => names.includes(path.split("/")[1]));
  assert(layer >= 0, `${path} is in no layer`);
  return layer;
}

/** The imports within core that `isWrong` picks out. */
function offencesInCore(isWrong: (path: string, target: string) => boolean): string[] {
  return [...graphOf("@basalt/core")].flatMap(([path, imports]) =>
    imports.filter(({ target }) => target.startsWith("core/") && isWrong(path, target))
      .map(({ target }) => `${path} imports ${target}`)
  );
}

Deno.test("no layer of core imports from one above it, except for the World interface", () => {
  const world = "core/game/world.ts";
  assertEquals(
    offencesInCore((path, target) => target !== world && layerOf(target) > layerOf(path)),
    [],
  );
  const values = Deno.readTextFileSync(new URL(world, ROOT)).match(
    /^export (?!interface|type).*/gm,
  );
  assertEquals(values, null, "it must export only types");
});

Deno.test("only core's game folder reaches the Runtime", () => {
  const wiring = ["core/game/runtime.ts", "core/game/world_front.ts"];
  assertEquals(
    offencesInCore((path, target) => wiring.includes(target) && !path.startsWith("core/game/")),
    [],
  );
});

/** Whether a function calls only `Math.sqrt`, and indexes nothing but its own parameters. */
function isArithmetic(fn: unknown): boolean {
  const code = String(fn).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  const [, parameters, body] = /^function ?\w*\((.*?)\)([^]*)/.exec(code)!;
  const indexed = [...body.matchAll(/(\w+)\[/g)].map(([, name]) => name);
  return !/\w\(|\w\.[a-z]|\bnew\b|\*\*/i.test(body.replaceAll("Math.sqrt(", "(")) &&
    indexed.every((name) => parameters.split(", ").includes(name));
}

Deno.test("the gl-matrix functions that simulation code may use are plain arithmetic", async () => {
  const load = (module: string) => import(`gl-matrix/esm/${module}.js`);
  for (const [module, names] of Object.entries(GL_MATRIX_ARITHMETIC)) {
    const functions = await load(module);
    assertEquals(names.filter((name) => !isArithmetic(functions[name])), [], module);
  }
  const quat = await load("quat");
  const unsafe = [
    "setAxisAngle",
    "slerp",
    "fromEuler",
    "rotateX",
    "rotationTo",
    "setAxes",
    "clone",
  ];
  assertEquals(unsafe.filter((name) => isArithmetic(quat[name])), []);
});

/** How a file uses gl-matrix, as names such as "vec3.dot". Any other form of use is given whole. */
function glMatrixUsesIn(path: string): string[] {
  const code = Deno.readTextFileSync(new URL(path, ROOT))
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, "")
    .replace(/import type .* from "gl-matrix";/, "")
    .replace(/import \* as (\w+)Module from "gl-matrix\/esm\/\1\.js";/g, "");
  return [...code.matchAll(/"(npm:)?gl-matrix.*?"|\w+Module\b(\.\w+)?/g)]
    .map(([use]) => use.replace("Module.", "."));
}

for (const [name, { folder, mayImport, simulates }] of Object.entries(PACKAGES)) {
  const graph = () => graphOf(name);
  /** The imports from outside the package that `isWrong` picks out. */
  const offences = (isWrong: (from: string, written: string) => boolean): string[] =>
    [...graph()].flatMap(([path, imports]) =>
      imports
        .filter(({ target, written }) =>
          packageOf(target) !== name && isWrong(packageOf(target), written)
        )
        .map(({ written }) => `${path} imports ${written}`)
    );

  Deno.test(`${name} imports only what it may, and nothing from @std`, () => {
    assertEquals(
      offences((from) =>
        from.startsWith("@std/") || (RESTRICTED.test(from) && !mayImport.includes(from))
      ),
      [],
    );
  });

  Deno.test(`${name} reaches other packages by a jsr: URL, never by a path`, () => {
    assertEquals(offences((_, written) => /^(\.|\/|file:)/.test(written)), []);
    // The root's import map is the whole workspace's, which resolves its members by name.
    if (folder === "./") return;
    const { imports = {} } = configOf(folder);
    assertEquals(
      offences((from) => from.startsWith("@basalt/") && !imports[from]?.startsWith(`jsr:${from}@`)),
      [],
      "each must be declared in the package's own deno.json",
    );
  });

  Deno.test(`${name} has no import cycle`, () => {
    assertEquals(findCycle(graph()), undefined);
  });

  if (!simulates) continue;
  Deno.test(`${name} uses only the listed gl-matrix functions, from the tested version`, () => {
    const allowed = Object.entries(GL_MATRIX_ARITHMETIC)
      .flatMap(([module, names]) => names.map((each) => `${module}.${each}`));
    const users = [...graph()]
      .filter(([, imports]) => imports.some(({ target }) => packageOf(target) === "gl-matrix"))
      .map(([path]) => path);
    assertEquals(users.flatMap(glMatrixUsesIn).filter((use) => !allowed.includes(use)), []);
    if (users.length === 0) return;
    // Another version may round differently, so each package pins this one.
    for (const each of [folder, "tests/"]) {
      assertEquals(configOf(each).imports["gl-matrix"], "npm:gl-matrix@3.4.4");
    }
  });

  Deno.test(`${name} uses no Math function that differs between engines`, () => {
    const uses = [...graph().keys()].flatMap((path) => {
      const source = Deno.readTextFileSync(new URL(path, ROOT));
      const code = source.replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
      return [...code.matchAll(UNPORTABLE)].map(([use]) => `${path} uses ${use}`);
    });
    assertEquals(uses, []);
  });
}

import { checkName, checkOptions, refuse, show } from "@basalt/core/support";
import { Assets } from "../assets/assets.ts";
import type { BufferGeometry, Object3D, Texture } from "../three.ts";
import { decodeImage } from "./image.ts";
import { readGltf } from "./read_gltf.ts";
import {
  attemptLoad,
  checkMaxBytes,
  isSource,
  labelOf,
  type ReadOptions,
  readOptionsOf,
  readSource,
  type Source,
  type SourceOptions,
} from "./source.ts";
import { mergedGeometryOf } from "./surfaces.ts";
import { checkTextureSource, textureOf, type TextureSource } from "./texture.ts";

/** The files to load, by the names that the game will use. */
export interface AssetSources {
  /** PNG, JPEG or WebP pictures. */
  readonly textures?: Readonly<Record<string, Source | TextureSource>>;
  /** glTF files, each kept whole, with its materials and clips. */
  readonly models?: Readonly<Record<string, Source>>;
  /** glTF files, each merged into one geometry for a `Renderable`. */
  readonly meshes?: Readonly<Record<string, Source>>;
}

/** How far a load has come. A glTF file counts as one, with the files that it names. */
export interface LoadProgress {
  /** How many files are ready. */
  readonly loaded: number;
  /** How many there are. */
  readonly total: number;
}

/** The options of {@linkcode loadAssets}. */
export interface LoadAssetsOptions extends SourceOptions {
  /** Is called with none loaded, and then after each file. */
  readonly onProgress?: (progress: LoadProgress) => void;
  /** The table to add to, in place of a new one. */
  readonly into?: Assets;
}

const NOUNS = { textures: "texture", models: "model", meshes: "mesh" } as const;

type Kind = keyof typeof NOUNS;
type Asset = Texture | Object3D | BufferGeometry;

interface Job {
  readonly kind: Kind;
  readonly name: string;
  readonly action: string;
  readonly file: TextureSource;
}

/**
 * Loads files into an asset table, in the same way with or without a screen. If one fails, none is
 * added.
 *
 * ```ts ignore
 * const assets = await loadAssets(
 *   { textures: { bark: "bark.png" }, models: { knight: "knight.glb" } },
 *   { base: import.meta.url, onProgress: ({ loaded, total }) => console.log(loaded / total) },
 * );
 * ```
 */
export async function loadAssets(
  sources: AssetSources,
  options: LoadAssetsOptions = {},
): Promise<Assets> {
  checkOptions("load assets", options, ["base", "signal", "maxBytes", "onProgress", "into"]);
  checkMaxBytes("load assets", options);
  const { onProgress, into = new Assets() } = options;
  if (!(into instanceof Assets)) refuse("load assets", "into", "an Assets", into);
  const jobs = jobsOf(sources);
  const total = jobs.length;
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...options.signal ? [options.signal] : []]);
  signal.throwIfAborted();

  let loaded = 0;
  onProgress?.({ loaded, total });
  const assets = await Promise.all(jobs.map(async (job) => {
    try {
      const reading = readOptionsOf({ ...options, signal });
      const asset = await attemptLoad(job.action, signal, () => load(job, reading));
      signal.throwIfAborted();
      onProgress?.({ loaded: ++loaded, total });
      return asset;
    } catch (error) {
      failure.abort(error);
      throw error;
    }
  }));
  signal.throwIfAborted();

  const entriesOf = <T extends Asset>(wanted: Kind): Record<string, T> =>
    Object.fromEntries(
      jobs.flatMap(({ kind, name }, index) => kind === wanted ? [[name, assets[index] as T]] : []),
    );
  return into.add({
    textures: entriesOf<Texture>("textures"),
    models: entriesOf<Object3D>("models"),
    meshes: entriesOf<BufferGeometry>("meshes"),
  });
}

function jobsOf(sources: AssetSources): Job[] {
  const kinds = Object.keys(NOUNS) as Kind[];
  checkOptions("load assets", sources, kinds);
  return kinds.flatMap((kind) => {
    const entries = sources[kind] ?? {};
    if (typeof entries !== "object" || Array.isArray(entries)) {
      refuse("load assets", kind, "an object of names and files", entries);
    }
    return Object.entries(entries).map(([name, entry]) => {
      checkName(`load a ${NOUNS[kind]}`, name);
      const detailed = kind === "textures" && !isSource(entry) && entry instanceof Object;
      const file = (detailed ? entry : { source: entry }) as TextureSource;
      const label = labelOf(file.source);
      const from = label ? ` from ${JSON.stringify(label)}` : "";
      const action = `load the ${NOUNS[kind]} ${show(name)}${from}`;
      checkTextureSource(action, file);
      return { kind, name, action, file };
    });
  });
}

async function load({ kind, name, file }: Job, options: ReadOptions): Promise<Asset> {
  if (kind === "textures") {
    const bytes = await readSource(file.source, options);
    const texture = textureOf(await decodeImage(bytes, options.budget), file);
    texture.name = name;
    return texture;
  }
  const { scene } = await readGltf(file.source, labelOf(file.source) ?? name, options);
  return kind === "models" ? scene : mergedGeometryOf(scene, options.budget);
}

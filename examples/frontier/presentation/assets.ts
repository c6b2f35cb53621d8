/** Loads what `deno task frontier:assets` and `deno task sounds` wrote, and says how items look. */
import { loadSounds } from "@basalt/audio";
import type { Entity, World } from "@basalt/core";
import type { Assets } from "@basalt/render";
import { loadAssets as loadFiles } from "@basalt/render/gltf";
import { MeshBasicMaterial, MeshLambertMaterial } from "@basalt/render/three";
import { assetKey, Renderable, Transform } from "@basalt/scene";
import { type Item, ITEMS } from "../items.ts";
import { makeMaterials } from "../materials.ts";

const FIGURES = [
  "head",
  "shirt",
  "arm",
  "hand",
  "leg",
  "zombie_body",
  "zombie_eyes",
  "zombie_arms",
];
const THINGS = ["sword", "pickaxe", "bow", "arrow", "torch", "apple", "fist", "outline"];
export const CRACKS = ["cracks_0", "cracks_1", "cracks_2"];

/** Each path is a literal, so that a build publishes these files and no others. */
const SOUNDS = {
  step: import.meta.resolve("../../common/sounds/step.wav"),
  splash: import.meta.resolve("../../common/sounds/splash.wav"),
  dig: import.meta.resolve("../../common/sounds/dig.wav"),
  rock: import.meta.resolve("../../common/sounds/rock.wav"),
  place: import.meta.resolve("../../common/sounds/place.wav"),
  build: import.meta.resolve("../../common/sounds/build.wav"),
  pickup: import.meta.resolve("../../common/sounds/pickup.wav"),
  swing: import.meta.resolve("../../common/sounds/swing.wav"),
  bow: import.meta.resolve("../../common/sounds/bow.wav"),
  hit: import.meta.resolve("../../common/sounds/hit.wav"),
  hurt: import.meta.resolve("../../common/sounds/hurt.wav"),
  groan: import.meta.resolve("../../common/sounds/groan.wav"),
  horn: import.meta.resolve("../../common/sounds/horn.wav"),
  win: import.meta.resolve("../../common/sounds/win.wav"),
  lose: import.meta.resolve("../../common/sounds/lose.wav"),
  click: import.meta.resolve("../../common/sounds/click.wav"),
  refuse: import.meta.resolve("../../common/sounds/refuse.wav"),
  crickets: import.meta.resolve("../../common/sounds/crickets.wav"),
  calm: import.meta.resolve("../../common/sounds/calm.wav"),
  battle: import.meta.resolve("../../common/sounds/battle.wav"),
};

export interface FrontierAssets {
  readonly graphics: Assets;
  readonly sounds: Awaited<ReturnType<typeof loadSounds>>;
}

export async function loadAssets(): Promise<FrontierAssets> {
  const [graphics, sounds] = await Promise.all([loadGraphics(), loadSounds(SOUNDS)]);
  return { graphics, sounds };
}

async function loadGraphics(): Promise<Assets> {
  // A build puts this module next to the page, which may be in a subfolder of its site.
  const base = globalThis.document?.baseURI ?? new URL("../", import.meta.url);
  const blocks = makeMaterials().all.filter(({ textures }) => textures.side);
  const textures = [
    ...blocks.flatMap((block) => Object.values(block.textures)),
    ...CRACKS,
    "grain",
  ];
  const assets = await loadFiles({
    textures: Object.fromEntries(
      textures.map((name) => [name, { source: `assets/${name}.png`, filter: "nearest" as const }]),
    ),
    meshes: Object.fromEntries([...FIGURES, ...THINGS].map((name) => [name, `assets/${name}.glb`])),
  }, { base });

  const painted = { vertexColors: true, map: assets.texture("grain") };
  const overlay = { transparent: true, depthWrite: false, opacity: 0.7 };
  assets.add({
    materials: {
      painted: new MeshLambertMaterial(painted),
      hurt: new MeshLambertMaterial({ ...painted, emissive: 0x981408 }),
      glowing: new MeshBasicMaterial({ vertexColors: true }),
      cloud: new MeshBasicMaterial({ ...overlay, fog: false }),
      ...Object.fromEntries(
        CRACKS.map((
          name,
        ) => [name, new MeshBasicMaterial({ ...overlay, map: assets.texture(name) })]),
      ),
      ...Object.fromEntries(blocks.map(({ name, textures: { side }, transparent }) => [
        name,
        new MeshLambertMaterial({ map: assets.texture(side!), transparent }),
      ])),
    },
  });
  return assets;
}

interface Look {
  readonly mesh: string;
  readonly material: string;
  readonly color: number;
  readonly scale: number;
}

/** By the first word of an item's name. */
const ITEM_COLORS: Readonly<Record<string, number>> = {
  wooden: 0xd0a060,
  stone: 0x9a9ca4,
  iron: 0xf4f6ff,
  golden: 0xffd23c,
  gold: 0xffd23c,
  coal: 0x303138,
  apple: 0xe03428,
};

export function lookOf(item: Item): Look {
  if (item === "torch") return { mesh: item, material: "glowing", color: 0xffffff, scale: 1 };
  if (ITEMS[item].isBlock) return { mesh: "box", material: item, color: 0xffffff, scale: 0.26 };
  const words = item.split("_");
  const color = ITEM_COLORS[words[0]] ?? 0xffffff;
  const mesh = THINGS.find((name) => name === words.at(-1));
  if (mesh === undefined) return { mesh: "box", material: "matte", color, scale: 0.16 };
  return { mesh, material: "painted", color, scale: 1 };
}

/** Makes a renderable show an item, or nothing. */
export function showItem(world: World, entity: Entity, item: Item | undefined): void {
  const look = world.get(entity, Renderable);
  look.visible = item !== undefined;
  if (item === undefined) return;
  const { mesh, material, color, scale } = lookOf(item);
  Object.assign(look, { mesh: assetKey(mesh), material: assetKey(material), color });
  world.get(entity, Transform).setScale([scale, scale, scale]);
}

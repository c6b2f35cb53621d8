import { type Feature, type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { type Assets, dress, installRender, NodeRef } from "@basalt/render";
import {
  type DaylightOptions,
  installDaylight,
  installParticles,
  installPostProcessing,
} from "@basalt/render/effects";
import { type Gltf, showLevel } from "@basalt/render/gltf";
import { drawnPoseOf, installFollowCamera } from "@basalt/scene";
import { addPoses } from "../../common/framing.ts";
import { Fighter, Hero, heroOf, Limb } from "../fighter.ts";
import { Brazier } from "../shared.ts";
import { dressBrazier, showCombatEvents } from "./effects.ts";
import {
  animateFighters,
  applyMaterial,
  dressFighter,
  dressLimb,
  loadModels,
  poseGroundMarkers,
} from "./fighters.ts";

/** A low evening sun. */
const DAYLIGHT: DaylightOptions = {
  noonSun: [-0.8, 0.85, 0.5],
  colors: {
    day: {
      sky: [[-0.3, 0xe8b48a], [0.05, 0xf7c99b], [0.4, 0x7f9fd6], [1, 0x4668b0]],
      fog: 0xe8b48a,
      light: 0xffdcae,
      ambient: [0xb4c2f2, 0x9c8570],
    },
  },
  field: { min: [-12, 0, -12], max: [12, 5, 12] },
  fog: { near: 10, far: 50 },
};

export { loadModels };

/** The features that show the game, to list after `arena`. `assets` comes from `loadModels`. */
export function presentation(
  level: Gltf,
  assets: Assets,
  options: DaylightOptions = {},
): Feature[] {
  return [
    installRender({ assets }),
    installDaylight({ ...DAYLIGHT, ...options }),
    installFollowCamera({
      target: cameraTarget,
      distance: 13.5,
      pitch: -0.62,
      minWidth: 9.5,
      lens: { fov: 0.7, near: 1, far: 120 },
    }),
    installParticles(),
    installPostProcessing({ toneMapping: "neutral", exposure: 1.1, bloom: { threshold: 1.1 } }),
    showLevel(
      level,
      (object, { name }) => NodeRef(applyMaterial(object, assets, name !== "Ground")),
    ),
    dress(Fighter, dressFighter),
    dress(Limb, dressLimb),
    dress(Brazier, dressBrazier),
    installPresentation,
  ];
}

function installPresentation(game: GameBuilder): void {
  game.addSystem(Schedules.update, showCombatEvents)
    .addSystem(Schedules.update, animateFighters);
  addPoses(game, poseGroundMarkers);
}

/** The hero's position, shifted a little towards the arena's centre and towards the locked foe. */
function cameraTarget(world: World): Vec3 | undefined {
  const hero = heroOf(world);
  if (hero === undefined) return undefined;
  const { target } = world.get(hero, Hero);
  const here = drawnPoseOf(world, hero);
  const there = target !== undefined && world.isAlive(target) ? drawnPoseOf(world, target) : here;
  const along = (axis: "x" | "z"): number =>
    0.85 * here[axis] + Math.max(-2, Math.min(2, 0.3 * (there[axis] - here[axis])));
  return [along("x"), 1.4, along("z")];
}

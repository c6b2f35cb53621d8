import type { Bundle, Entity, GameRandom, World } from "@basalt/core";
import { Assets, type Attach } from "@basalt/render";
import { MathUtils } from "@basalt/render/three";
import { Renderable, Transform } from "@basalt/scene";
import { painted } from "../../../common/assets.ts";
import { Daylight } from "../../../common/daylight.ts";
import { aspectOf, cornersOf, frame } from "../../../common/framing.ts";
import { backdrop, mix, model } from "../../../common/modelling.ts";
import type { Scenery } from "../../shared/components.ts";
import { HALF_WIDTH, SLOPE_RISE, SLOPE_RUN, STRIP_DEPTH } from "../../shared/field.ts";
import { TALL, WIDE } from "../data/config.ts";
import { BANK, cloudsAbove, heightAt, lake, mountainside, peaks } from "../data/mountain.ts";

/** The strip with room for a jump, and the top of the slope with room for a rock. */
const OUTLINE = [
  ...cornersOf([-HALF_WIDTH, 0, 0], [HALF_WIDTH, 3, STRIP_DEPTH]),
  ...cornersOf([-HALF_WIDTH, SLOPE_RISE, -SLOPE_RUN], [HALF_WIDTH, SLOPE_RISE + 3, -SLOPE_RUN]),
];

const PLANTS = [
  { mesh: "pine", count: 90, size: 2.1 },
  { mesh: "boulder", count: 30, size: 1.5 },
] as const;

export function layOutLand(world: World): void {
  const random = world.transientRandom;
  const assets = world.resource(Assets);
  world.resource(Daylight).cover([-22, 0, -SLOPE_RUN - 4], [22, SLOPE_RISE + 4, STRIP_DEPTH]);
  const ground = model(mountainside(random), lake(random), peaks(random));
  const land: Bundle[] = [
    [Transform, backdrop(ground, assets.material("painted"))],
    [Transform, backdrop(model(cloudsAbove(random)), assets.material("cloud"))],
    ...plants(random),
    ...rubble(random),
  ];
  for (const parts of land) world.spawn(parts, { transient: true });
}

export function frameField(world: World): void {
  const tallness = MathUtils.clamp(
    MathUtils.inverseLerp(WIDE.aspect, TALL.aspect, aspectOf(world)),
    0,
    1,
  );
  frame(world, OUTLINE, {
    yaw: 0,
    pitch: MathUtils.lerp(WIDE.pitch, TALL.pitch, tallness),
    fov: MathUtils.lerp(WIDE.fov, TALL.fov, tallness),
  });
}

/** Walls are rows of blocks, and the strip is a deck of planks. The slope is part of the mountain. */
export function dressScenery(_world: World, _box: Entity, scenery: Scenery, attach: Attach): void {
  const { kind, size: [width, height, length] } = scenery;
  if (kind === "slope") return;
  const count = Math.round(length / (kind === "wall" ? 1.5 : 0.6));
  const scaleZ = length / count;
  for (let index = 0; index < count; index++) {
    const z = (index + 0.5) * scaleZ - length / 2;
    const tone = index * 0.618 % 1;
    const [y, color] = kind === "wall"
      ? [-0.25 * tone, mix(0xb9ada0, 0xd8cdbb, tone)]
      : [0, mix(0x9a6a3e, 0xb9854f, tone)];
    attach([
      Transform({ y, z, scaleX: width, scaleY: height, scaleZ }),
      Renderable.from({ mesh: "box", color }),
    ]);
  }
}

function plants(random: GameRandom): Bundle[] {
  return PLANTS.flatMap(({ mesh, count, size }) =>
    Array.from({ length: count }, (_, index): Bundle => {
      const x = (index % 2 ? 1 : -1) * (BANK + 2 + 42 * random.next() ** 1.6);
      const z = random.range(-SLOPE_RUN - 5, STRIP_DEPTH - 2);
      const yaw = random.range(0, 7);
      return [
        Transform.from({ x, y: heightAt(x, z), z, yaw, scale: size * random.range(0.6, 1.2) }),
        painted(mesh, mix(0xffffff, 0xd8d0a0, random.next())),
      ];
    })
  );
}

/** The crag that the rocks break from. */
function rubble(random: GameRandom): Bundle[] {
  return [-8, -5, -2, 1.5, 5, 8].map((x) => {
    const scale = random.range(5.5, 7) - Math.abs(x) / 4;
    const z = -SLOPE_RUN - scale / 2;
    return [
      Transform.from({ x, y: SLOPE_RISE, z, yaw: random.range(0, 7), scale }),
      painted("boulder", 0xe0d0c8),
    ];
  });
}

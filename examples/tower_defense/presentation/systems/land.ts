import type { Bundle, GameRandom, World } from "@basalt/core";
import { Assets } from "@basalt/render";
import { Line3, Vector3 } from "@basalt/render/three";
import { Renderable, Transform } from "@basalt/scene";
import { painted } from "../../../common/assets.ts";
import { Daylight } from "../../../common/daylight.ts";
import { aspectOf, frame } from "../../../common/framing.ts";
import { backdrop, mix, model } from "../../../common/modelling.ts";
import { distance, type Point } from "../../shared/ground.ts";
import { levelOf } from "../../shared/level.ts";
import { Land } from "../data/components.ts";
import { FOV, PITCH, PORTRAIT_PITCH, VERGE } from "../data/config.ts";
import { Field } from "../data/field.ts";
import { cloudsBelow, island, road } from "../data/island.ts";

/** How many of each are tried on 100 square metres, and how far they keep from the game. */
const PLANTS = [
  { mesh: "pine", density: 13, clearance: 2.5 },
  { mesh: "oak", density: 6, clearance: 2.5 },
  { mesh: "boulder", density: 3, clearance: 1.7 },
  { mesh: "bush", density: 5, clearance: 1.5 },
  { mesh: "flowers", density: 10, clearance: 1.2 },
] as const;

/** Builds the island for the level, which a load may have changed. */
export function layOutLand(world: World): void {
  const level = levelOf(world);
  if (world.tryResource(Field)?.fits(level)) return;
  for (const old of world.query(Land).entities()) world.despawn(old);

  const field = new Field(level);
  const { min, max, scale } = field;
  const verge = VERGE * scale;
  const random = world.transientRandom;
  const assets = world.resource(Assets);
  world.insert(field);
  world.resource(Daylight)
    .cover([min.x - verge, 0, min.z - verge], [max.x + verge, 3 * scale, max.z + verge]);
  const land: Bundle[] = [
    [Transform, backdrop(model(island(field, random), road(field)), assets.material("painted"))],
    [Transform, backdrop(model(cloudsBelow(field, random)), assets.material("cloud"))],
    ...landmarks(field),
    ...plants(field, random),
  ];
  for (const parts of land) world.spawn([Land, parts], { transient: true });
}

/** The camera turns a quarter when that lays the level's length along the window's. */
export function frameField(world: World): void {
  const { min, max, outline } = world.resource(Field);
  const portrait = aspectOf(world) < 1;
  const turned = portrait === max.x - min.x > max.z - min.z;
  frame(world, outline, {
    yaw: turned ? Math.PI / 2 : 0,
    pitch: portrait ? PORTRAIT_PITCH : PITCH,
    fov: FOV,
  });
}

function landmarks({ level: { path }, scale }: Field): Bundle[] {
  const facing = ({ x, z }: Point, to: Point) => ({ x, z, yaw: Math.atan2(x - to.x, z - to.z) });
  const start = facing(path[0], path[1]);
  const end = facing(path.at(-1)!, path.at(-2)!);
  return [
    [Transform.from({ ...start, scale }), painted("gate")],
    [
      Transform.from({
        ...start,
        y: scale,
        scaleX: 1.5 * scale,
        scaleY: 1.8 * scale,
        scaleZ: 0.1 * scale,
      }),
      Renderable.from({ mesh: "box", material: "haze", color: 0xc437e8 }),
    ],
    [Transform.from({ ...end, scale }), painted("keep")],
  ];
}

function plants(field: Field, random: GameRandom): Bundle[] {
  const { min, max, scale } = field;
  const reach = (VERGE - 0.7) * scale;
  const placed: Point[] = [];
  const area = (max.x - min.x + 2 * reach) * (max.z - min.z + 2 * reach) / (scale * scale);
  const bundles: Bundle[] = [];
  for (const { mesh, density, clearance } of PLANTS) {
    // A large level would have more than is worth drawing.
    for (let tries = density * Math.min(area, 1000) / 100; tries > 0; tries--) {
      const x = random.range(min.x - reach, max.x + reach);
      const z = random.range(min.z - reach, max.z + reach);
      const at = { x, z };
      const outside = Math.hypot(
        Math.max(0, min.x - x, x - max.x),
        Math.max(0, min.z - z, z - max.z),
      );
      if (outside > reach || gapToGame(field, at) < clearance * scale) continue;
      if (placed.some((other) => distance(at, other) < 0.9 * scale)) continue;
      placed.push(at);
      bundles.push([
        Transform.from({ x, z, yaw: random.range(0, 7), scale: scale * random.range(0.7, 1.1) }),
        painted(mesh, mix(0xffffff, 0xd0d8a0, random.next())),
      ]);
    }
  }
  return bundles;
}

function gapToGame({ level: { path, spots }, scale }: Field, at: Point): number {
  const lift = ({ x, z }: Point) => new Vector3(x, 0, z);
  const toLegs = path.slice(1).map((to, index) => {
    const leg = new Line3(lift(path[index]), lift(to));
    return distance(at, leg.closestPointToPoint(lift(at), true, new Vector3()));
  });
  const toKeep = distance(at, path.at(-1)!) - scale;
  return Math.min(toKeep, ...toLegs, ...spots.map((spot) => distance(at, spot)));
}

/** The sky follows the rules' calendar, and has a layer of drifting clouds. */
import {
  columns,
  type Feature,
  type GameBuilder,
  GameRandom,
  Schedules,
  type World,
} from "@basalt/core";
import { Daylight, installDaylight } from "@basalt/render/effects";
import { Color, MathUtils } from "@basalt/render/three";
import { Renderable, Transform } from "@basalt/scene";
import { addPoses } from "../../common/framing.ts";
import { Calendar, DAWN, DUSK } from "../nights.ts";
import { eyeOf } from "./viewpoint.ts";

/** In metres. The clouds wrap round the camera within `range`, and shrink to nothing there. */
const CLOUDS = { count: 110, range: 560, height: 120, speed: 1.5 };
const Cloud = columns("Cloud", { x: "f32", z: "f32", width: "f32", depth: "f32" }, {
  transient: true,
});

/** The calendar's hours, each with the sky's. The horde rises in a long sunset, and burns at sunrise. */
const SKY_HOURS = [[0, 0], [DAWN, 5.9], [12, 12], [DUSK, 17.6], [DUSK + 2, 18.1], [
  DUSK + 3.5,
  19.3,
], [24, 24]];

function skyHour(hours: number): number {
  const next = SKY_HOURS.findIndex(([calendar]) => calendar > hours % 24);
  const [[from, skyFrom], [to, skyTo]] = SKY_HOURS.slice(next - 1);
  return MathUtils.mapLinear(hours % 24, from, to, skyFrom, skyTo);
}

export const installSky: readonly Feature[] = [
  installDaylight({
    time: (world) => skyHour(world.resource(Calendar).hours),
    // Blocks that have their own light receive no shadows.
    shadowSize: 0,
    colors: { dusk: { voxelLight: 0.27 }, night: { intensity: 1.3 } },
  }),
  installClouds,
];

function installClouds(game: GameBuilder): void {
  game.addSystem(Schedules.startup, spawnClouds, { transient: true });
  addPoses(game, poseClouds);
}

function spawnClouds(world: World): void {
  const random = new GameRandom("clouds");
  for (let index = 0; index < CLOUDS.count; index++) {
    const [x, z] = [0, 1].map(() => random.range(0, 2 * CLOUDS.range));
    world.spawn([
      Cloud({ x, z, width: random.range(30, 90), depth: random.range(20, 50) }),
      Transform({ y: CLOUDS.height + index / 3 }),
      Renderable.from({ mesh: "box", material: "cloud" }),
    ], { transient: true });
  }
}

function poseClouds(world: World): void {
  const { range, speed } = CLOUDS;
  const eye = eyeOf(world);
  const { light, ambient } = world.resource(Daylight);
  const brightness = Math.min(1, (ambient.intensity / 1.3) ** 4);
  const color = new Color(0xffffff).lerp(light.color, 0.85).multiplyScalar(brightness).getHex();
  const wrap = (offset: number) => MathUtils.euclideanModulo(offset, 2 * range) - range;
  world.query(Cloud, Transform, Renderable).each((_entity, cloud, at, look) => {
    const east = wrap(cloud.x + speed * world.clock.elapsed - eye.x);
    const south = wrap(cloud.z - eye.z);
    const size = MathUtils.clamp((range - Math.hypot(east, south)) / 60, 0.001, 1);
    at.setPosition([eye.x + east, at.y, eye.z + south]);
    at.setScale([size * cloud.width, size * 4, size * cloud.depth]);
    look.color = color;
  });
}

/** The reference scenes of `installDaylight`. It runs in a browser too. */
import { Game, type Vec3 } from "@basalt/core";
import { type GraphicsDevice, installRender, NodeRef, Viewer } from "@basalt/render";
import { Daylight, installDaylight } from "@basalt/render/effects";
import type * as THREE from "@basalt/render/three";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { box, matte } from "./scene_objects.ts";

/** A crate on a plain, seen towards the west. It is drawn at noon, and then at `time`. */
export function drawPlain(
  device: GraphicsDevice,
  subject: (object: THREE.Object3D) => void,
  { origin: [x, , z], time, orthographic = false }: {
    origin: Vec3;
    time: number;
    orthographic?: boolean;
  },
): void {
  const daylight = installDaylight({ noonSun: [0, 1, 0.5], shadowSize: 2048, shadowRadius: 8 });
  const game = Game.boot({ features: [installRender(), daylight] });
  const { world } = game;
  // Each renderer dithers a soft edge in its own way.
  world.resource(Daylight).light.shadow.radius = 0;
  const lens = orthographic
    ? Camera.orthographic({ viewHeight: 8 })
    : Camera.perspective({ far: 60 });
  const eye = { x: x + 6, y: orthographic ? 2.9 : 1.9, z: z + 0.3 };
  world.spawn([Transform.from({ ...eye, lookAt: [x, 2, z] }), lens]);
  const lawn = Renderable.from({ mesh: "plane", color: 0x7fa65a });
  world.spawn([Transform.from({ x, z, scale: orthographic ? 10 : 200 }), lawn]);
  const crate = box(matte(0xc8402f), [0, 1, -1.7], 2);
  crate.castShadow = true;
  subject(crate);
  world.spawn([Transform({ x, z }), NodeRef(crate)]);
  const viewer = new Viewer(game, device);
  viewer.drawStill();
  world.resource(Daylight).time = time;
  viewer.drawStill();
  game.dispose();
}

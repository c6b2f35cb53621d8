import { type Feature, Game } from "@basalt/core";
import { Camera, Transform } from "@basalt/scene";
import { type Assets, installRender, Stage } from "./mod.ts";
import * as THREE from "./three.ts";

/** A drawn game with steps of a second, whose camera is at z = 10 and sees 10 m square. */
export function boot(features: Feature[] = [], assets?: Assets) {
  const game = Game.boot({ fixedDelta: 1, features: [installRender({ assets }), features] });
  const { world } = game;
  const eye = world.spawn([
    Transform({ z: 10 }),
    Camera.orthographic({ viewHeight: 10, aspect: 1 }),
  ]);
  return { game, world, eye, stage: world.resource(Stage) };
}

export function callsIn({ scene }: Stage): THREE.InstancedMesh[] {
  return scene.getObjectsByProperty("isInstancedMesh", true).filter(({ visible }) =>
    visible
  ) as THREE.InstancedMesh[];
}

/** Each drawn instance, from left to right. */
export function instancesIn(stage: Stage) {
  stage.scene.updateMatrixWorld();
  return callsIn(stage).flatMap((call) =>
    Array.from({ length: call.count }, (_, index) => {
      const own = call.getMatrixAt(index, new THREE.Matrix4());
      const matrix = own.clone().premultiply(call.matrixWorld);
      return {
        call,
        own,
        matrix,
        x: matrix.elements[12] + 0,
        color: call.getColorAt(index, new THREE.Color()).getHex(),
      };
    })
  ).sort((a, b) => a.x - b.x);
}

export const xsIn = (stage: Stage) => instancesIn(stage).map(({ x }) => x);

/** The names of those that are disposed from now on. */
export function disposalsOf(
  things: Record<string, { addEventListener(type: "dispose", listener: () => void): void }>,
): string[] {
  const names: string[] = [];
  for (const [name, thing] of Object.entries(things)) {
    thing.addEventListener("dispose", () => names.push(name));
  }
  return names;
}

import { type Feature, Game } from "@basalt/core";
import { Camera, Transform } from "@basalt/scene";
import { assert } from "@std/assert";
import { type Assets, installRender } from "../../mod.ts";
import * as THREE from "../../three.ts";
import { installParticles, Particles } from "../mod.ts";

/** A game with steps of a tenth of a second, whose camera is at z = 10. */
export function boot(
  { features = [], maxParticles, assets }: {
    features?: Feature[];
    maxParticles?: number;
    assets?: Assets;
  } = {},
) {
  const game = Game.boot({
    fixedDelta: 0.1,
    features: [installRender({ assets }), installParticles({ maxParticles }), features],
  });
  const { world } = game;
  const eye = world.spawn([Transform({ z: 10 }), Camera]);
  return { game, world, eye, particles: world.resource(Particles) };
}

export function meshesIn({ world }: Game): THREE.InstancedMesh[] {
  return world.resource(THREE.Scene).getObjectsByProperty("name", "Particles")
    .filter(({ visible }) => visible) as THREE.InstancedMesh[];
}

/** Each particle as a device would get it, in the order of drawing. */
export function drawnIn(game: Game) {
  return meshesIn(game).flatMap((mesh) =>
    Array.from({ length: mesh.count }, (_, index) => {
      const matrix = mesh.getMatrixAt(index, new THREE.Matrix4());
      const [right, up] = [0, 1].map((at) => new THREE.Vector3().setFromMatrixColumn(matrix, at));
      const position = new THREE.Vector3().setFromMatrixPosition(matrix).add(mesh.position);
      const color = [...mesh.geometry.attributes.color.array.slice(4 * index, 4 * index + 4)];
      return { position, right, up, color, matrix };
    })
  );
}

export function assertNear(actual: Iterable<number>, expected: number[], within = 1e-3): void {
  const values = [...actual];
  const isNear = values.length === expected.length &&
    values.every((value, index) => Math.abs(value - expected[index]) <= within);
  assert(isNear, `[${values}] is not near [${expected}]`);
}

/**
 * A three.js object is an instance of a class, so a world would take a **bare** one, without its
 * `NodeRef`, as a component: never drawn, and part of the simulation.
 *
 * @module
 */
import type { Class, GameBuilder } from "@basalt/core";
import { show } from "@basalt/core/support";
import {
  AmbientLight,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Line,
  LineSegments,
  Mesh,
  Object3D,
  PointLight,
  Points,
  SkinnedMesh,
  SpotLight,
  Sprite,
} from "../three.ts";

/** Throws if a part, or any in a bundle, is a bare object. The error gives only a cause. */
export function checkNotBare(part: unknown): void {
  if (Array.isArray(part)) part.forEach(checkNotBare);
  else if (part instanceof Object3D) throw new TypeError(faultOf(part));
}

/** Takes bare objects off again. An observer watches just one class, so these are the usual ones. */
export function refuseBareObjects(game: GameBuilder): void {
  const shapes = [Object3D, Group, Mesh, InstancedMesh, SkinnedMesh, Sprite, Points];
  const lights = [AmbientLight, HemisphereLight, DirectionalLight, PointLight, SpotLight];
  for (const type of [...shapes, Line, LineSegments, ...lights] as Class<Object3D>[]) {
    game.observe(type, {
      onAdd(world, entity, object) {
        world.remove(entity, type);
        throw new TypeError(faultOf(object));
      },
    });
  }
}

function faultOf(object: Object3D): string {
  return `${show(object)} is a three.js object, and not a component. Wrap it in NodeRef(object)`;
}

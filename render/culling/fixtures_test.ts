/** What the tests of this package share. */
import { type Bundle, type Entity, type Feature, Game } from "@basalt/core";
import { Camera, CullState, Transform } from "@basalt/scene";
import { installCulling } from "./install_culling.ts";
import type { CullingOptions } from "./settings.ts";

/** Sees 100 to either side and 50 up and down, so by default it draws to 120 and simulates to 200. */
export const FLAT: Bundle = [Transform, Camera.orthographic({ viewHeight: 100, aspect: 2 })];

/** Sees as far to each side as it does ahead, from 1 to 100 metres. */
export const DEEP: Bundle = [
  Transform,
  Camera.perspective({ fov: Math.PI / 2, aspect: 1, near: 1, far: 100 }),
];

export function boot(camera?: Bundle, options?: CullingOptions, ...features: Feature[]): Game {
  const game = Game.boot({ features: [installCulling(options), ...features], fixedDelta: 0.25 });
  if (camera) game.world.spawn(camera);
  return game;
}

export type Verdict = "drawn" | "drawn, frozen" | "simulated" | "culled";

export function verdictOf({ world }: Game, entity: Entity): Verdict {
  const { isVisible, isActive } = world.get(entity, CullState);
  if (isVisible) return isActive ? "drawn" : "drawn, frozen";
  return isActive ? "simulated" : "culled";
}

/** Spawns each bundle with a `CullState`, and gives what one step makes of them. */
export function judge(game: Game, ...bundles: Bundle[]): Verdict[] {
  const entities = bundles.map((parts) => game.world.spawn([parts, CullState]));
  game.step();
  return entities.map((entity) => verdictOf(game, entity));
}

/** Moves an entity along one axis, a step at each place, and gives the verdicts. */
export function walk(game: Game, entity: Entity, axis: "x" | "z", places: number[]): Verdict[] {
  return places.map((place) => {
    game.world.get(entity, Transform)[axis] = place;
    game.step();
    return verdictOf(game, entity);
  });
}

export function at(x: number, y = 0, z = 0): Bundle {
  return [Transform({ x, y, z })];
}

import {
  type Entity,
  type Feature,
  Game,
  Schedules,
  tag,
  type Vec3,
  type World,
} from "@basalt/core";
import { installMovement, installSpatialIndex, SpatialIndex } from "../mod.ts";

export const Zombie = tag("Zombie");
export const Player = tag("Player");
export const Hidden = tag("Hidden");

export const ORIGIN: Vec3 = [0, 0, 0];

export type Rule = (world: World, index: SpatialIndex) => void;

export interface TestBed extends Disposable {
  readonly game: Game;
  readonly world: World;
  readonly index: SpatialIndex;
  /** Runs one fixed step, with each rule as a system of its own. */
  step(...rules: Rule[]): void;
}

const MAX_RULES = 4;

export function bootTestBed(...features: Feature[]): TestBed {
  let rules: Rule[] = [];
  const installRules: Feature = (game) => {
    for (let slot = 0; slot < MAX_RULES; slot++) {
      const rule = (world: World) => rules.at(slot)?.(world, world.resource(SpatialIndex));
      game.addSystem(Schedules.fixedUpdate, rule, { name: `rule ${slot}` });
    }
  };
  const game = Game.boot({
    features: [installRules, ...features, installMovement(), installSpatialIndex()],
  });
  return {
    game,
    world: game.world,
    index: game.world.resource(SpatialIndex),
    step(...given) {
      rules = given;
      game.step();
      rules = [];
    },
    [Symbol.dispose]: () => game.dispose(),
  };
}

export function everyone(index: SpatialIndex): Entity[] {
  return index.within(ORIGIN, Infinity);
}

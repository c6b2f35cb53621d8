import type { Class, Feature, World } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { installMovement } from "@basalt/scene";
import type { Level } from "../../examples/tower_defense/level.ts";
import { checkLevel, parseLevel } from "../../examples/tower_defense/parse_level.ts";
import { installShared } from "../../examples/tower_defense/shared.ts";

export const EXAMPLE = new URL("../../examples/tower_defense/", import.meta.url);

export function shippedLevel(name: "meadow" | "gauntlet"): Level {
  return parseLevel(Deno.readFileSync(new URL(`levels/${name}.json`, EXAMPLE)));
}

/** The contents of a small level file, in round numbers: its grunt walks 10 m in 5 s. */
export function yardFile(changes: object = {}): Record<string, unknown> {
  const tier = (cost: number, attack: object): object => ({ cost, range: 3, reload: 1, attack });
  return {
    name: "Yard",
    gold: 100,
    lives: 3,
    path: [{ x: 0, z: 0 }, { x: 5, z: 0 }, { x: 5, z: 5 }],
    spots: [{ x: 0, z: 1 }, { x: 4, z: 1 }],
    creeps: [
      { name: "grunt", health: 10, speed: 2, bounty: 5 },
      { name: "brute", health: 50, armor: 4, speed: 1, bounty: 20, lives: 2 },
    ],
    towers: [
      {
        name: "archer",
        tiers: [tier(40, { type: "bolt", damage: 5 }), tier(50, { type: "bolt", damage: 9 })],
      },
      { name: "mortar", tiers: [tier(70, { type: "shell", damage: 7, radius: 1 })] },
      { name: "frost", tiers: [tier(30, { type: "frost", speedFactor: 0.5, seconds: 2 })] },
    ],
    waves: [waveOf("grunt")],
    ...changes,
  };
}

export function waveOf(creep: string, count = 1, changes: object = {}): object {
  return { delay: 0, groups: [{ creep, count, interval: 0.5 }], ...changes };
}

/** One feature with none of the others, which shows that it needs only the shared vocabulary. */
export function bootAlone(feature: Feature, changes: object = {}): TestGame {
  const features = [installShared(checkLevel(yardFile(changes))), installMovement(), feature];
  return TestGame.headless({ features, onConflict: "throw" });
}

/** Runs some steps, and gives the events of one class with the tick of each. */
export function record<T extends object>(
  game: TestGame,
  type: Class<T>,
  steps: number,
): [tick: number, event: T][] {
  const world: World = game.world;
  const log: [number, T][] = [];
  for (let step = 0; step < steps; step++) {
    game.pumpFixed(1);
    for (const event of world.events(type)) log.push([world.tick, event]);
  }
  return log;
}

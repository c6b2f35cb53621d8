import type { Entity } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import {
  Fighter,
  fighterBundle,
  Foe,
  heroOf,
  type Kind,
  yawOf,
} from "../../examples/arena/fighter.ts";
import { arena } from "../../examples/arena/game.ts";
import { loadLevel } from "../../examples/arena/level.ts";
import { Action } from "../../examples/arena/shared.ts";

export const EXAMPLE = new URL("../../examples/arena/", import.meta.url);
export const parts = { rapier: await loadRapier(), level: await loadLevel(EXAMPLE) };

/** The hero alone in the arena, facing -Z. */
export function duel() {
  const game = TestGame.headless({ features: arena({ ...parts, waves: false }) });
  const { world } = game;
  const hero = heroOf(world)!;
  game.pumpFixed(2);
  return {
    game,
    world,
    hero,
    fighter: world.get(hero, Fighter),
    tap: (action: "strike" | "roll" | "lock") => world.buttons(Action).tap(action),
    /** A foe so far from the hero, who faces it and will not attack. */
    foeAt(dx: number, dz: number, kind: Kind = "raider"): Entity {
      const { x, z } = world.get(hero, Transform);
      return world.spawn([
        fighterBundle(kind, { x: x + dx, z: z + dz }, yawOf({ x: -dx, z: -dz })),
        new Foe(0, 1e9),
      ]);
    },
    [Symbol.dispose]: () => game.dispose(),
  };
}

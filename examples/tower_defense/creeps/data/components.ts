import { type Bundle, columns, Name, prefab } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Target } from "../../shared/components.ts";
import type { Point } from "../../shared/ground.ts";
import type { CreepKind } from "../../shared/level.ts";

/** `waypoint` is the index of the path's point that it is heading for. */
export const Walker = columns("Walker", { speed: "f64", waypoint: "u16" });
export const Health = columns("Health", { health: "f64", maxHealth: "f64" });
export const Slowed = columns("Slowed", { speedFactor: "f64" });

export const Creep = prefab("Creep", Transform, Target, Walker, Health);

/** Which of the level's kinds a creep is. */
export class Breed {
  constructor(readonly kind: CreepKind) {}
}

export function creepBundle(kind: CreepKind, toughness: number, { x, z }: Point): Bundle {
  const health = kind.health * toughness;
  return [
    Creep({ x, z, speed: kind.speed, health, maxHealth: health }),
    new Breed(kind),
    new Name(kind.name),
  ];
}

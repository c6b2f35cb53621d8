import type { Bundle } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Spot } from "../../shared/components.ts";
import type { Point } from "../../shared/ground.ts";

export function spotBundle({ x, z }: Point, index: number): Bundle {
  return [new Spot(index), Transform({ x, z })];
}

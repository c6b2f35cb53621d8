import type { Entity, World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { painted } from "../../../common/assets.ts";
import type { Rock } from "../../shared/components.ts";
import { SLOPE_RISE, SLOPE_RUN } from "../../shared/field.ts";
import { SHOT_RADIUS } from "../../shared/sizes.ts";
import { ROCK_COLORS, SHOT_COLOR } from "../data/config.ts";

export function dressRock(_world: World, _rock: Entity, rock: Rock, attach: Attach): void {
  attach([Transform, painted(`rock${rock.shape}`, ROCK_COLORS[rock.size])]);
}

export function dressShot(_world: World, _shot: Entity, _tag: true, attach: Attach): void {
  const at = Transform.from({ pitch: Math.atan2(SLOPE_RISE, SLOPE_RUN), scale: 2 * SHOT_RADIUS });
  attach([at, Renderable.from({ mesh: "shot", material: "glow", color: 0xe6feff })]);
  attach([at, Renderable.from({ mesh: "trail", material: "haze", color: SHOT_COLOR })]);
}

import type { World } from "@basalt/core";
import { currentView, Transform } from "@basalt/scene";
import { useGame } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Selection } from "../presentation/presentation.ts";
import { Spot } from "../shared/components.ts";

/** In CSS pixels. On a phone a pad is smaller than a fingertip, so the nearest one counts. */
const REACH = 44;

/** Lies over the whole picture, and selects the spot that is clicked or tapped. */
export function SpotPicker(): ComponentChildren {
  const { world } = useGame();
  function select({ currentTarget, offsetX, offsetY }: PointerEvent): void {
    world.resource(Selection).spot = spotNear(world, currentTarget as Element, offsetX, offsetY);
  }
  return <div class="field" onPointerDown={select} />;
}

function spotNear(world: World, picture: Element, x: number, y: number): number | undefined {
  const view = currentView(world);
  let nearest: number | undefined, least = REACH;
  world.query(Spot, Transform).each((_entity, { index }, at) => {
    const point = view?.worldToScreen(at.x, at.y + 0.5, at.z);
    if (!point) return;
    const distance = Math.hypot(
      point.x * picture.clientWidth - x,
      point.y * picture.clientHeight - y,
    );
    if (distance < least) [nearest, least] = [index, distance];
  });
  return nearest;
}

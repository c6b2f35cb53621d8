import type { World } from "@basalt/core";
import { Stage } from "@basalt/render";
import { currentView, Transform } from "@basalt/scene";
import { useGame, useHotkey, usePadButton } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { outcome } from "../game.ts";
import { Selection } from "../presentation/presentation.ts";
import { Spot } from "../shared/components.ts";
import { levelOf } from "../shared/level.ts";

/** In CSS pixels. On a phone a pad is smaller than a fingertip, so the nearest one counts. */
const REACH = 44;

/** Selects a spot: by a click or a tap anywhere on the picture, or in turn by keys or a gamepad. */
export function SpotPicker(): ComponentChildren {
  const { world } = useGame();

  function select({ currentTarget, offsetX, offsetY }: PointerEvent): void {
    const picture = currentTarget as Element;
    world.resource(Selection).spot = spotUnder(world, picture, offsetX, offsetY) ??
      spotNear(world, picture, offsetX, offsetY);
  }

  function selectNext(step: 1 | -1): void {
    if (world.clock.paused || outcome(world)) return;
    const selection = world.resource(Selection);
    const count = levelOf(world).spots.length;
    const from = selection.spot ?? (step > 0 ? -1 : 0);
    selection.spot = (from + step + count) % count;
  }

  useHotkey("KeyQ", () => selectNext(-1));
  useHotkey("KeyE", () => selectNext(1));
  usePadButton("PadLB", () => selectNext(-1));
  usePadButton("PadRB", () => selectNext(1));
  return <div class="field" onPointerDown={select} />;
}

/** The spot whose pad or tower is drawn at a point. */
function spotUnder(world: World, picture: Element, x: number, y: number): number | undefined {
  const picked = world.resource(Stage).pick(x / picture.clientWidth, y / picture.clientHeight);
  return picked && world.tryGet(picked.entity, Spot)?.index;
}

function spotNear(world: World, picture: Element, x: number, y: number): number | undefined {
  const view = currentView(world);
  let nearest: number | undefined;
  let least = REACH;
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

/** How an item looks in the HUD. */
import type { ComponentChildren } from "preact";
import { type Item, ITEMS } from "../items.ts";

type Stroke = readonly [path: string, color: string, width: number];

const WOOD = "#b9854a";
const STONE = "#a3a8b0";
const IRON = "#e9f1f7";
const GOLD = "#ffcf3d";

const lump = (color: string): Stroke[] => [["M6 10L7 6L11 8L10 11Z", color, 5]];
const apple = (color: string): Stroke[] => [["M7 9.5H9", color, 9], ["M8 5L10 2", "#69b04b", 2]];
const pickaxe = (color: string): Stroke[] => [
  ["M3 13L11 5", "#7d5530", 2],
  ["M5 2.5Q13 3 13.5 11", color, 2.5],
];
const sword = (color: string): Stroke[] => [
  ["M6 10L13 3", color, 3],
  ["M2.5 13.5L5 11M3 8.5L7.5 13", "#7d5530", 2],
];

/** Drawings on a grid of 16 by 16. An item that has none is a block with the texture of its name. */
const DRAWINGS: Partial<Record<Item, Stroke[]>> = {
  coal: [["M6 10L7 6L11 8L10 11Z", "#77797f", 6.5], ...lump("#1d1e22")],
  iron: lump("#e3c3ab"),
  gold: lump(GOLD),
  apple: apple("#e5433b"),
  golden_apple: apple(GOLD),
  wooden_pickaxe: pickaxe(WOOD),
  stone_pickaxe: pickaxe(STONE),
  iron_pickaxe: pickaxe(IRON),
  wooden_sword: sword(WOOD),
  stone_sword: sword(STONE),
  iron_sword: sword(IRON),
  bow: [["M3 3L13 13", IRON, 0.7], ["M3 3Q14 2 13 13", WOOD, 2]],
  arrow: [["M3 13L12 4", WOOD, 1.4], ["M9 3H13V7M2 11H5V14", IRON, 1.4]],
  torch: [["M8 14V7", WOOD, 2.5], ["M8 5V4", "#ff9a2e", 5], ["M8 5V5", "#ffee9c", 2.5]],
  glass: [["M3 3H13V13H3ZM6 8L8 6M7 11L11 7", "#bfe6f5", 1.2]],
};

/** The top, left and right faces of a block, each with its brightness. */
const FACES = [["7 3.5 -7 3.5 8 0", 1.1], ["7 3.5 0 9 1 3.5", 0.85], ["7 -3.5 0 9 8 7", 0.6]];

export function Icon({ item }: { readonly item: Item }): ComponentChildren {
  const href = `assets/${item === "chest" ? "chest_side" : item}.png`;
  const strokes = DRAWINGS[item]?.map(([path, color, width]) => (
    <path key={color} d={path} stroke={color} stroke-width={width} />
  ));
  const face = ([matrix, light]: (string | number)[]): ComponentChildren => (
    <g transform={`matrix(${matrix})`} style={`filter: brightness(${light})`}>
      <image href={href} width="1" height="1" />
    </g>
  );
  return <svg class="icon" viewBox="0 0 16 16" aria-hidden>{strokes ?? FACES.map(face)}</svg>;
}

interface SlotProps {
  readonly item: Item;
  readonly count: number;
  readonly isHeld?: boolean;
  readonly onClick: () => void;
}

export function Slot({ item, count, isHeld, onClick }: SlotProps): ComponentChildren {
  const title = `${ITEMS[item].label}: ${count}`;
  return (
    <button
      type="button"
      class="slot"
      title={title}
      aria-label={title}
      aria-current={isHeld}
      onClick={onClick}
    >
      <Icon item={item} />
      {count > 1 && <b>{count}</b>}
    </button>
  );
}

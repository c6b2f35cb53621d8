import { type Plan, Routine, sequence } from "@basalt/core";
import type { Kind } from "../../shared/kinds.ts";

export type Step =
  | { readonly do: "wait"; readonly seconds: number }
  | { readonly do: "send"; readonly kind: Kind }
  | { readonly do: "announce" | "waitUntilClear" | "shop" | "win" };

const raiders = (count: number): Kind[] => new Array(count).fill("raider");

export const WAVES: readonly (readonly Kind[])[] = [
  raiders(3),
  raiders(5),
  ["giant", ...raiders(2)],
  [...raiders(3), "giant", ...raiders(3)],
  ["giant", ...raiders(4), "giant"],
];

export const BOUNTIES: Readonly<Record<Kind, number>> = { hero: 0, raider: 12, giant: 50 };
/** The share of its health that the hero gets back in each break. */
export const HEALING = 0.3;

function planWave(kinds: readonly Kind[], index: number): Plan<Step> {
  return sequence<Step>(
    { do: "announce" },
    ...kinds.flatMap((kind): Step[] => [{ do: "send", kind }, { do: "wait", seconds: 0.8 }]),
    { do: "waitUntilClear" },
    { do: "wait", seconds: 1.5 },
    { do: index + 1 < WAVES.length ? "shop" : "win" },
  );
}

export class Waves {
  readonly routine: Routine<Step> = new Routine(
    sequence<Step>({ do: "wait", seconds: 1 }, ...WAVES.map(planWave)),
  );
  /** How many foes have come. They take the gates in turn. */
  sent = 0;
}

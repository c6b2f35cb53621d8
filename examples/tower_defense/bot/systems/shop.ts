import type { World } from "@basalt/core";
import { Spot } from "../../shared/components.ts";
import { levelOf } from "../../shared/level.ts";
import { Standing } from "../../shared/standing.ts";
import { type Purchase, Wish } from "../data/wish.ts";
import { purchasesFor } from "./appraisal.ts";

/** Settles on a purchase, saves up for it, and asks for it as a person would. */
export function shop(world: World): void {
  const wish = world.resource(Wish);
  wish.purchase ??= choose(world);
  if (wish.purchase === undefined || wish.purchase.cost > world.resource(Standing).gold) return;
  world.emit(wish.purchase.command);
  wish.purchase = undefined;
}

/** Favours bargains without always taking the best, so that each seed plays its own game. */
function choose(world: World): Purchase | undefined {
  const purchases: Purchase[] = [];
  world.query(Spot).each((_entity, spot) => purchases.push(...purchasesFor(levelOf(world), spot)));
  if (purchases.length === 0) return undefined;

  const best = Math.max(...purchases.map(({ value }) => value));
  return world.random.weighted(purchases, ({ value }) => (value / best) * (value / best));
}

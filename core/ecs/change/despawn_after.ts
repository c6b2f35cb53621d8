import type { ColumnPart, ColumnType } from "../component/component.ts";
import { columns } from "../component/define.ts";
import type { Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import type { Entity } from "../entity/entity.ts";
import { checkNonNegative } from "../../errors/checks.ts";
import { Matches, SIMULATED, TRANSIENT } from "../query/matches.ts";
import { SUM_ROUNDING } from "../../math/steps.ts";

/** The component that {@linkcode despawnAfter} adds. Read it for a fade, or remove it to cancel. */
export const DespawnAfter: ColumnType<{ readonly remaining: "f64" }> = columns("DespawnAfter", {
  remaining: "f64",
});

/**
 * A part that despawns its entity at the end of the fixed step in which `seconds` of game time have
 * passed. Adding it again restarts the countdown.
 *
 * ```ts
 * import { despawnAfter, Game } from "@basalt/core";
 * import { assert, assertFalse } from "@std/assert";
 *
 * const game = Game.boot();
 * const spark = game.world.spawn([despawnAfter(0.5)]);
 * game.step(29);
 * assert(game.world.isAlive(spark));
 * game.step(1);
 * assertFalse(game.world.isAlive(spark));
 * ```
 */
export function despawnAfter(seconds: number): ColumnPart<{ readonly remaining: "f64" }> {
  checkNonNegative("despawn after a time", "seconds", seconds);
  return DespawnAfter({ remaining: seconds });
}

/**
 * Counts down at the start of a step and despawns at its end, so that the step in which an entity
 * is spawned does not count towards its lifetime.
 */
export class Lifetimes {
  readonly #store: Store;
  readonly #withLifetime: Matches;

  constructor(stores: Stores, readonly fixedDelta: number) {
    this.#store = stores.of(DespawnAfter);
    this.#withLifetime = new Matches([this.#store.members], [], SIMULATED | TRANSIENT);
  }

  countDown(): void {
    const remaining = this.#store.arrays[0];
    const { fixedDelta } = this;
    for (const row of this.#withLifetime.refresh().rows(false)) remaining[row] -= fixedDelta;
  }

  takeDue(take: (entity: Entity) => void): void {
    const remaining = this.#store.arrays[0];
    const tolerance = this.fixedDelta * SUM_ROUNDING;
    for (const row of this.#withLifetime.refresh().rows(false)) {
      if (remaining[row] <= tolerance) take(this.#store.entities.at(row));
    }
  }
}

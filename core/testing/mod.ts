/**
 * Helpers for testing games without a screen. They work with any test runner.
 *
 * ```ts
 * import { TestGame } from "@basalt/core/testing";
 * import { assertEquals } from "@std/assert";
 *
 * using game = TestGame.headless({ features: [] });
 * game.pumpFixed(10);
 * assertEquals(game.world.tick, 10);
 * ```
 *
 * @module
 */
export { type PumpOptions, TestGame } from "./test_game.ts";
export { assertDeterministic, type DeterminismOptions } from "./deterministic.ts";

/** What this package's tests share. */
import type { Entity, Feature, Part, Vec3, World } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { assert, assertThrows } from "@std/assert";
import { Collider, installPhysics, loadRapier, Physics, RigidBody } from "./mod.ts";

export const rapier = await loadRapier();

export const DOWN: Vec3 = [0, -1, 0];

export class Scene {
  readonly game: TestGame;
  readonly world: World;

  constructor(features: readonly Feature[] = [], gravity?: Vec3) {
    this.game = TestGame.headless({ features: [installPhysics({ rapier, gravity }), features] });
    this.world = this.game.world;
  }

  get physics(): Physics {
    return this.world.resource(Physics);
  }

  spawn([x, y, z]: Vec3, ...parts: Part[]): Entity {
    return this.world.spawn([Transform({ x, y, z }), parts]);
  }

  /** Its top is at 0. */
  floor(): Entity {
    return this.spawn([0, -0.5, 0], Collider.box(100, 1, 100));
  }

  ball(at: Vec3, ...parts: Part[]): Entity {
    return this.spawn(at, RigidBody.dynamic(), Collider.ball(0.5), parts);
  }

  positionOf(entity: Entity): Vec3 {
    const { x, y, z } = this.world.get(entity, Transform);
    return [x, y, z];
  }

  [Symbol.dispose](): void {
    this.game.dispose();
  }
}

export function weightless(...features: Feature[]): Scene {
  return new Scene(features, [0, 0, 0]);
}

export function assertNear(
  actual: readonly number[] | undefined,
  expected: readonly number[],
  tolerance = 1e-3,
): void {
  assert(
    actual?.length === expected.length &&
      expected.every((part, index) => Math.abs(actual[index] - part) <= tolerance),
    `expected [${expected}], but got [${actual}]`,
  );
}

/** Gets a wrong value past the type checker, as a JavaScript caller would. */
export function wrong(value: unknown): never {
  return value as never;
}

/** Registers a test for each misuse: of the message that refuses it, and that a ball then still falls to the floor. */
export function testRefusals(
  cases: Record<string, [misuse: (scene: Scene, ball: Entity) => unknown, message: string]>,
): void {
  for (const [name, [misuse, message]] of Object.entries(cases)) {
    Deno.test(`refuses ${name}, and steps on`, () => {
      using scene = new Scene();
      scene.floor();
      const witness = scene.ball([20, 2, 0]);
      assertThrows(() => misuse(scene, scene.ball([0, 2, 0])), Error, message);
      scene.game.step(90);
      assertNear(scene.positionOf(witness), [20, 0.5, 0], 0.01);
    });
  }
}

import type { Entity } from "@basalt/core";
import { checkOptions } from "@basalt/core/support";
import { ALL_LAYERS, checkLayers, checkRange } from "../math/checks.ts";

/** Options for {@linkcode Character}, in metres, seconds and radians. */
export interface CharacterOptions {
  /** By default 0.3. */
  readonly radius?: number;
  /** By default 1.8. */
  readonly height?: number;
  /**
   * The highest step that it walks up or down without leaving the ground. By default 0.35. Beside slabs,
   * stairs and other shaped blocks it is at least 0.5, unless it was set below the default.
   */
  readonly stepHeight?: number;
  /** The steepest slope that it can stand on. By default 0.87, or 50 degrees. */
  readonly maxSlope?: number;
  /** Multiplies gravity, of which only the part along y counts. By default 1. */
  readonly gravityScale?: number;
  /** How hard it pushes dynamic bodies, in kilograms. By default 70; with 0 it pushes none. */
  readonly mass?: number;
  /** A mask of the layers that it is on. By default the first. */
  readonly layers?: number;
  /** A mask of the layers that it meets. By default all. */
  readonly collidesWith?: number;
}

const OPTIONS = [
  "radius",
  "height",
  "stepHeight",
  "maxSlope",
  "gravityScale",
  "mass",
  "layers",
  "collidesWith",
];
const FASTEST = 1e4;
export const DEFAULT_STEP_HEIGHT = 0.35;

/**
 * Makes an entity an upright cylinder that walks, whose `Transform` is the middle of its feet. It is the
 * entity's body and its shape, so it goes without `RigidBody` and `Collider`.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Character, Collider, installPhysics, loadRapier } from "@basalt/physics";
 * import { Transform } from "@basalt/scene";
 * import { assert, assertAlmostEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installPhysics({ rapier: await loadRapier() })] });
 * const { world } = game, hero = world.spawn([Transform, new Character()]);
 * world.spawn([Transform({ y: -0.5 }), Collider.box(20, 1, 20)]);
 * world.get(hero, Character).walk(3, 0);
 * game.step(60);
 * assertAlmostEquals(world.get(hero, Transform).x, 3, 1e-3);
 * assert(world.get(hero, Character).isGrounded);
 * ```
 */
export class Character {
  /** What it was made with, and the defaults. */
  readonly options: Required<CharacterOptions>;
  /** The speed along x that it was told to walk at. */
  readonly walkX: number = 0;
  /** The same along z. */
  readonly walkZ: number = 0;
  /** How fast it is rising, or if negative falling. It is 0 on the ground. */
  readonly verticalSpeed: number = 0;
  /** What it stands on. */
  readonly ground: Entity | undefined = undefined;
  /** What it ran into in the last step, besides the ground. */
  readonly bumps: readonly Entity[] = [];
  /** Whether a kinematic body or a character presses it against something. It then stays where it is. */
  readonly isCrushed: boolean = false;

  /** Makes one that stands still. */
  constructor(options: CharacterOptions = {}) {
    const action = "make a Character";
    checkOptions(action, options, OPTIONS);
    const height = checkRange(action, "height", options.height ?? 1.8, 0.05, 1e3);
    this.options = Object.freeze({
      radius: checkRange(action, "radius", options.radius ?? 0.3, 0.05, 1e3),
      height,
      stepHeight: checkRange(
        action,
        "stepHeight",
        options.stepHeight ?? DEFAULT_STEP_HEIGHT,
        0,
        1e3,
      ),
      maxSlope: checkRange(action, "maxSlope", options.maxSlope ?? 0.87, 0, 1.5),
      gravityScale: checkRange(action, "gravityScale", options.gravityScale ?? 1, 0, 1e3),
      mass: checkRange(action, "mass", options.mass ?? 70, 0, 1e6),
      layers: checkLayers(action, "layers", options.layers ?? 1),
      collidesWith: checkLayers(action, "collidesWith", options.collidesWith ?? ALL_LAYERS),
    });
  }

  /** Whether it stands on something. */
  get isGrounded(): boolean {
    return this.ground !== undefined;
  }

  /** Has it walk at a velocity in the world, in metres a second, until it is told another. It steers in the air too. */
  walk(x: number, z: number): void {
    const walkX = checkRange("walk", "x", x, -FASTEST, FASTEST);
    const walkZ = checkRange("walk", "z", z, -FASTEST, FASTEST);
    Object.assign(this, { walkX, walkZ });
  }

  /** Jumps at an upward speed if it is on the ground, and says whether it was. The default clears one metre. */
  jump(speed = 5): boolean {
    const { isGrounded } = this;
    checkRange("jump", "speed", speed, 0, FASTEST);
    if (isGrounded) this.launch(speed);
    return isGrounded;
  }

  /** Sets its vertical speed wherever it is: for a second jump, or a spring. */
  launch(speed: number): void {
    Object.assign(this, {
      verticalSpeed: checkRange("launch", "speed", speed, -FASTEST, FASTEST),
      ground: undefined,
    });
  }
}

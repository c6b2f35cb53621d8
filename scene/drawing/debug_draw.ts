/**
 * **Debug lines** are drawn over a game. A line from a fixed step lasts until the next step, and any
 * other until the next frame. `game.present()` replaces the lines of the schedules that it runs again.
 *
 * @module
 */
import {
  type Feature,
  Phases,
  StrictMath,
  type Vec3,
  type Vec3Like,
  type World,
} from "@basalt/core";
import { checkFinite, checkVector, oncePerGame, presentationOf } from "@basalt/core/support";

/** Each line is the two ends' x, y and z, and then the colour. */
const LINE_LENGTH = 7;
const CIRCLE_SIDES = 24;
const YELLOW = 0xffe14d;

/** Each instance adds its own. A static block would keep the class, and all of core, in every bundle. */
const lineClearers = new WeakMap<DebugDraw, (ofStep: boolean) => void>();

/**
 * The transient resource that gathers debug lines. While it is off, every call returns at once.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { DebugDraw, installDebugDraw } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installDebugDraw()] });
 * const debug = game.world.resource(DebugDraw);
 * debug.enabled = true;
 * debug.box([0, 0, 0], [1, 1, 1], 0xff0000);
 * assertEquals(debug.count, 12);
 * ```
 */
export class DebugDraw {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** Whether anything is gathered and drawn. It starts off. */
  enabled = false;
  /** Whether physics adds its colliders and joints. */
  colliders = false;
  /** Whether the voxel renderer adds the navigation mesh. */
  navigation = false;
  readonly #ofStep: number[] = [];
  readonly #ofFrame: number[] = [];
  readonly #ofPresentation: number[] = [];
  /** The run of the presentation that added those. */
  #presentationRun = 0;
  readonly #world: World;

  /** `installDebugDraw` makes it. */
  constructor(world: World) {
    this.#world = world;
    lineClearers.set(this, (ofStep) => {
      if (ofStep) this.#ofStep.length = 0;
      else this.#ofFrame.length = this.#ofPresentation.length = 0;
    });
  }

  /** How many lines there are to draw. */
  get count(): number {
    if (!this.enabled) return 0;
    const length = this.#ofStep.length + this.#ofFrame.length + this.#presentationLines().length;
    return length / LINE_LENGTH;
  }

  /** Adds a line. A colour is 0xRRGGBB, and by default yellow. */
  line(from: Vec3Like, to: Vec3Like, color: number = YELLOW): void {
    if (!this.enabled) return;
    checkVector("draw a line", "from", from);
    checkVector("draw a line", "to", to);
    this.#listToAddTo().push(
      from[0],
      from[1],
      from[2],
      to[0],
      to[1],
      to[2],
      color,
    );
  }

  /** Adds the edges of the box between two corners. */
  box(min: Vec3Like, max: Vec3Like, color?: number): void {
    if (!this.enabled) return;
    checkVector("draw a box", "min", min);
    checkVector("draw a box", "max", max);
    const corner = (
      bits: number,
    ): Vec3 => [(bits & 1 ? max : min)[0], (bits & 2 ? max : min)[1], (bits & 4 ? max : min)[2]];
    for (let bits = 0; bits < 8; bits++) {
      for (const axis of [1, 2, 4]) {
        if (!(bits & axis)) this.line(corner(bits), corner(bits | axis), color);
      }
    }
  }

  /** Adds three circles around a point. */
  sphere(center: Vec3Like, radius: number, color?: number): void {
    if (!this.enabled) return;
    checkVector("draw a sphere", "center", center);
    checkFinite("draw a sphere", "radius", radius);
    for (let axis = 0; axis < 3; axis++) {
      const point = (side: number): Vec3 => {
        const at: Vec3 = [center[0], center[1], center[2]];
        const angle = 2 * Math.PI * side / CIRCLE_SIDES;
        at[axis] += radius * StrictMath.cos(angle);
        at[(axis + 1) % 3] += radius * StrictMath.sin(angle);
        return at;
      };
      for (let side = 0; side < CIRCLE_SIDES; side++) {
        this.line(point(side), point(side + 1), color);
      }
    }
  }

  /** For a renderer: writes six numbers for each line's ends, measured from `origin`, and one for its colour. */
  writeLines(ends: Float32Array, colors: Uint32Array, origin: Readonly<Vec3> = [0, 0, 0]): void {
    let line = 0;
    if (!this.enabled) return;
    for (const lines of [this.#ofStep, this.#ofFrame, this.#presentationLines()]) {
      for (let at = 0; at < lines.length; at += LINE_LENGTH, line++) {
        for (let part = 0; part < 6; part++) {
          ends[6 * line + part] = lines[at + part] - origin[part % 3];
        }
        colors[line] = lines[at + 6];
      }
    }
  }

  #listToAddTo(): number[] {
    if (this.#world.clock.inFixedStep) return this.#ofStep;
    return presentationOf(this.#world).isRunning ? this.#presentationLines() : this.#ofFrame;
  }

  #presentationLines(): number[] {
    const { count } = presentationOf(this.#world);
    if (count !== this.#presentationRun) this.#ofPresentation.length = 0;
    this.#presentationRun = count;
    return this.#ofPresentation;
  }
}

/** Makes the feature that holds a {@linkcode DebugDraw}. Listing it twice is harmless. */
export function installDebugDraw(): Feature {
  return debugDraw;
}

const debugDraw: Feature = /* @__PURE__ */ oncePerGame((game) => {
  const clear = (ofStep: boolean) => (world: World): void => {
    lineClearers.get(world.resource(DebugDraw))!(ofStep);
  };
  game.world.insert(new DebugDraw(game.world));
  game.addSystem(Phases.activation, clear(true), { name: "clearStepLines", transient: true })
    .addSystem(Phases.frameBegin, clear(false), { name: "clearFrameLines", transient: true })
    .onRestore(clear(true)).onRestore(clear(false));
});

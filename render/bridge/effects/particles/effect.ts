/**
 * An **effect** describes one kind of particle: how it starts, how it moves and how it looks. It holds
 * no particles, so any number of games may share it.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import {
  checkFinite,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkVector,
  checkWhole,
  refuse,
} from "@basalt/core/support";
import { Vector3 } from "../../three.ts";
import { colorCurve, numberCurve } from "./curves.ts";

/** Where particles start, around the point of a burst or an emitter. Lengths are in metres. */
export type EmissionShape =
  /** Anywhere in a ball of this radius. */
  | { readonly sphere: number }
  /** Anywhere on a horizontal disc of this radius. */
  | { readonly disc: number }
  /** On the edge of such a disc. */
  | { readonly ring: number }
  /** Anywhere in a box of this width, height and depth. */
  | { readonly box: Readonly<Vec3> };

/** Options for {@linkcode particleEffect}. */
export interface ParticleEffectOptions {
  /** Game seconds that a particle lasts, or a range to choose from. By default 1. */
  readonly life?: number | readonly [min: number, max: number];
  /** Metres per second at the start, or a range to choose from. By default 1. */
  readonly speed?: number | readonly [min: number, max: number];
  /** Where particles start. By default all at one point. */
  readonly shape?: EmissionShape;
  /** Which way they go. `"outward"` is away from the shape's centre. By default every way. */
  readonly direction?: Readonly<Vec3> | "outward";
  /** The largest angle from `direction`, in radians. By default 0.3 with a direction, or else pi. */
  readonly spread?: number;
  /** How fast they fall, as a multiple of 9.81 m/s². Below 0 they rise. By default 0. */
  readonly gravity?: number;
  /** How fast they slow down: each second, speed is multiplied by `exp(-drag)`. By default 0. */
  readonly drag?: number;
  /** A 0xRRGGBB colour, or colours that are evenly spaced over the life. By default white. */
  readonly color?: number | readonly number[];
  /** A billboard's width in metres or a mesh's scale, or a list over the life. By default 0.2. */
  readonly size?: number | readonly number[];
  /** How much each particle's size may differ from `size`, as a fraction of it. By default 0. */
  readonly sizeVariation?: number;
  /** From 0 to 1, or a list over the life. By default a billboard fades out, and a mesh does not. */
  readonly opacity?: number | readonly number[];
  /** Radians per second, or a range. With it each starts at a random angle, and meshes tumble. */
  readonly spin?: number | readonly [min: number, max: number];
  /** Lengthens a billboard along its motion, by the distance that it covers in so many seconds. */
  readonly stretch?: number;
  /** `"additive"` adds light to what is behind, as fire does. By default `"normal"`. */
  readonly blending?: "normal" | "additive";
  /** The name of a texture in the assets, for billboards. By default a soft round spot. */
  readonly texture?: string;
  /** The name of a mesh in the assets, to draw instead of billboards. */
  readonly mesh?: string;
  /** The name of the mesh's material in the assets. By default `matte` if `lit`, or else `unlit`. */
  readonly material?: string;
  /** Whether they are dark where there is no light. By default only meshes that blend normally are. */
  readonly lit?: boolean;
  /** Whether they keep moving with the entity that they came from. By default false. */
  readonly follow?: boolean;
  /** The most of this effect's particles that a game has at once. By default only the game's cap applies. */
  readonly maxParticles?: number;
}

/** One kind of particle, made by {@linkcode particleEffect}. */
export interface ParticleEffect {
  /** What it was made from. Spread these into `particleEffect` to make a variant. */
  readonly options: ParticleEffectOptions;
}

type Range = readonly [min: number, max: number];

const ACTION = "define a particle effect";
const STANDARD_GRAVITY = 9.81;
const SHAPES = ["sphere", "disc", "ring", "box"] as const;
// deno-fmt-ignore
const OPTIONS = [
  "life", "speed", "shape", "direction", "spread", "gravity", "drag", "color", "size",
  "sizeVariation", "opacity", "spin", "stretch", "blending", "texture", "mesh", "material", "lit",
  "follow", "maxParticles",
];

/** An effect's options, checked and with their defaults. */
export class EffectSettings implements ParticleEffect {
  readonly options: ParticleEffectOptions;
  readonly life: Range;
  readonly speed: Range;
  readonly spin: Range;
  readonly spins: boolean;
  readonly shape: typeof SHAPES[number] | "point";
  /** The shape's half size along each axis. */
  readonly extent: Vector3;
  /** Of length 1. It is up if particles go outward. */
  readonly direction: Vector3;
  readonly isOutward: boolean;
  readonly spread: number;
  /** Along y, in m/s². */
  readonly acceleration: number;
  readonly drag: number;
  readonly sizeVariation: number;
  readonly stretch: number;
  /** Linear red, green, blue and opacity at each step of the life. */
  readonly colors: Float32Array;
  readonly sizes: Float32Array;
  readonly isTranslucent: boolean;
  readonly isAdditive: boolean;
  readonly texture: string | undefined;
  readonly mesh: string | undefined;
  readonly material: string;
  readonly lit: boolean;
  readonly follow: boolean;
  readonly maxParticles: number;

  constructor(options: ParticleEffectOptions) {
    checkOptions(ACTION, options, OPTIONS);
    checkLook(options);
    const { life = 1, speed = 1, spin, shape, direction, mesh, maxParticles } = options;
    const { spread = direction === undefined ? Math.PI : 0.3, gravity = 0, drag = 0 } = options;
    const { color = 0xffffff, size = 0.2, opacity = mesh ? 1 : [1, 1, 0] } = options;
    const { sizeVariation = 0, stretch = 0, blending = "normal", follow = false } = options;
    const { lit = mesh !== undefined && blending === "normal" } = options;
    if (!(typeof spread === "number" && spread >= 0 && spread <= Math.PI)) {
      refuse(ACTION, "spread", "an angle from 0 to pi radians", spread);
    }
    checkFinite(ACTION, "gravity", gravity);
    checkNonNegative(ACTION, "drag", drag);
    checkNonNegative(ACTION, "stretch", stretch);
    checkFraction(ACTION, "sizeVariation", sizeVariation);
    if (maxParticles !== undefined) checkWhole(ACTION, "maxParticles", maxParticles);

    this.life = rangeOf("life", life, checkPositive);
    this.speed = rangeOf("speed", speed, checkFinite);
    this.spin = rangeOf("spin", spin === undefined ? 0 : spin, checkFinite);
    this.spins = spin !== undefined;
    [this.shape, this.extent] = shapeOf(shape);
    this.isOutward = direction === "outward";
    this.direction = new Vector3(0, 1, 0);
    if (direction !== undefined && direction !== "outward") {
      checkVector(ACTION, "direction", direction);
      this.direction.fromArray(direction).normalize();
      if (this.direction.lengthSq() === 0) refuse(ACTION, "direction's length", "above 0", 0);
    }
    this.spread = spread;
    this.acceleration = -STANDARD_GRAVITY * gravity;
    this.drag = drag;
    this.sizeVariation = sizeVariation;
    this.stretch = stretch;
    const opacities = listOf("opacity", opacity, checkFraction);
    this.colors = colorCurve(listOf("color", color, checkColor), opacities);
    this.sizes = numberCurve(listOf("size", size, checkNonNegative));
    this.isTranslucent = opacities.some((each) => each < 1);
    this.isAdditive = blending === "additive";
    this.texture = options.texture;
    this.mesh = mesh;
    this.material = options.material ?? (lit ? "matte" : "unlit");
    this.lit = lit;
    this.follow = follow;
    this.maxParticles = maxParticles ?? Infinity;
    this.options = Object.freeze(structuredClone(options));
  }
}

/**
 * Defines a kind of particle, for `burst` and `ParticleEmitter`. Define each effect once, as a
 * constant: all of its particles in a game are drawn in one call.
 *
 * ```ts
 * import { particleEffect } from "@basalt/render/effects";
 *
 * const Sparks = particleEffect({ life: [0.3, 0.6], speed: 4, gravity: 1, color: [0xffdd66, 0xff3300] });
 * const Embers = particleEffect({ ...Sparks.options, gravity: -0.1, blending: "additive" });
 * ```
 */
export function particleEffect(options: ParticleEffectOptions = {}): ParticleEffect {
  return new EffectSettings(options);
}

export function settingsOf(action: string, effect: ParticleEffect): EffectSettings {
  if (effect instanceof EffectSettings) return effect;
  refuse(action, "the effect", "what particleEffect returned", effect);
}

export function checkColor(action: string, name: string, color: number): void {
  if (Number.isInteger(color) && color >= 0 && color <= 0xffffff) return;
  refuse(action, name, "a number from 0x000000 to 0xffffff", color);
}

function checkFraction(action: string, name: string, value: number): void {
  if (typeof value === "number" && value >= 0 && value <= 1) return;
  refuse(action, name, "from 0 to 1", value);
}

function checkLook(options: ParticleEffectOptions): void {
  const { blending = "normal", mesh, material, spin, stretch } = options;
  if (blending !== "normal" && blending !== "additive") {
    refuse(ACTION, "blending", '"normal" or "additive"', blending);
  }
  for (const name of ["texture", "mesh", "material"] as const) {
    const value = options[name];
    if (value === undefined || (typeof value === "string" && value !== "")) continue;
    refuse(ACTION, name, "the name of an asset", value);
  }
  for (const name of ["lit", "follow"] as const) {
    const value = options[name];
    if (value === undefined || typeof value === "boolean") continue;
    refuse(ACTION, name, "true or false", value);
  }
  for (const name of ["texture", "stretch"] as const) {
    if (mesh && options[name]) refuse(ACTION, name, "left out with a mesh", options[name]);
  }
  if (material && !mesh) refuse(ACTION, "material", "left out without a mesh", material);
  if (material && options.lit !== undefined) {
    refuse(ACTION, "lit", "left out with a material, which decides it", options.lit);
  }
  if (stretch && spin !== undefined) refuse(ACTION, "spin", "left out with stretch", spin);
}

type Check = (action: string, name: string, value: number) => void;

function listOf(name: string, value: number | readonly number[], check: Check): readonly number[] {
  if (!Array.isArray(value)) {
    check(ACTION, name, value as number);
    return [value as number];
  }
  if (value.length === 0) refuse(ACTION, name, "a number, or a list of one or more", value);
  for (const [index, each] of value.entries()) check(ACTION, `${name}[${index}]`, each);
  return value;
}

function rangeOf(name: string, value: number | Range, check: Check): Range {
  if (Array.isArray(value) && value.length !== 2) {
    refuse(ACTION, name, "a number or [min, max]", value);
  }
  const [min, max = min] = listOf(name, value, check);
  if (max < min) refuse(ACTION, `${name}[1]`, `at least ${name}[0]`, max);
  return [min, max];
}

function shapeOf(shape: EmissionShape | undefined): [EffectSettings["shape"], Vector3] {
  if (shape === undefined) return ["point", new Vector3()];
  const names = typeof shape === "object" && shape !== null ? Object.keys(shape) : [];
  const kind = SHAPES.find((each) => each === names[0]);
  if (!kind || names.length > 1) {
    refuse(ACTION, "shape", "one of { sphere }, { disc }, { ring } and { box }", shape);
  }
  if ("box" in shape) {
    checkVector(ACTION, "shape.box", shape.box);
    shape.box.forEach((side, axis) => checkNonNegative(ACTION, `shape.box[${axis}]`, side));
    return [kind, new Vector3(...shape.box).multiplyScalar(0.5)];
  }
  const [radius] = Object.values(shape);
  checkNonNegative(ACTION, `shape.${kind}`, radius);
  return [kind, new Vector3().setScalar(radius)];
}

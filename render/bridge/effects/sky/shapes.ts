/**
 * The geometries of the sky. Each lies on a sphere of radius 1, faces its centre and has vertex colours.
 *
 * @module
 */
import { BufferGeometry, Float32BufferAttribute, Quaternion, Vector3 } from "../../three.ts";
import { SKY_HEIGHTS } from "./palette.ts";

export const DOME_COLUMNS = 32;
const DISC_COLUMNS = 24;
const STAR_COUNT = 900;
const Z_AXIS = new Vector3(0, 0, 1);

type Rgb = readonly [number, number, number];

/** The rings of a disc, from its centre out: an angle from the centre in radians, and a brightness. */
type Rings = readonly (readonly [radius: number, brightness: number])[];

/** The sun is brighter than white, so that it blooms. */
const SUN: Rings = [[0, 4], [0.02, 4], [0.036, 3], [0.041, 0.4], [0.07, 0.16], [0.13, 0.04], [
  0.22,
  0,
]];
const MOON: Rings = [[0, 0.8], [0.036, 0.72], [0.039, 0.06], [0.07, 0.02], [0.16, 0]];
const MOON_TINT: Rgb = [0.9, 0.95, 1];

class ShapeBuilder {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  readonly #indices: number[] = [];

  get count(): number {
    return this.#positions.length / 3;
  }

  addVertex({ x, y, z }: Vector3, [r, g, b]: Rgb, brightness: number): void {
    this.#positions.push(x, y, z);
    this.#colors.push(brightness * r, brightness * g, brightness * b);
  }

  /** Joins the rings of `columns` vertices that have been added since the vertex `first`. */
  joinRings(first: number, columns: number): void {
    for (let inner = first; inner + columns < this.count; inner += columns) {
      for (let column = 0; column < columns; column++) {
        const here = inner + column;
        const next = inner + (column + 1) % columns;
        this.#indices.push(here, next, here + columns, next, next + columns, here + columns);
      }
    }
  }

  /** Joins the last four vertices. */
  joinQuad(): void {
    const first = this.count - 4;
    this.#indices.push(first, first + 2, first + 1, first, first + 3, first + 2);
  }

  /** Adds a ring of vertices at an angle from a direction. */
  addRing(towards: Vector3, radius: number, columns: number, tint: Rgb, brightness: number): void {
    const turn = new Quaternion().setFromUnitVectors(Z_AXIS, towards);
    const point = new Vector3();
    for (let column = 0; column < columns; column++) {
      const angle = 2 * Math.PI * column / columns;
      point.set(Math.cos(angle), Math.sin(angle), 0).multiplyScalar(Math.sin(radius));
      this.addVertex(point.setZ(Math.cos(radius)).applyQuaternion(turn), tint, brightness);
    }
  }

  build(): BufferGeometry {
    return new BufferGeometry().setIndex(this.#indices)
      .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colors, 3));
  }
}

/** It has a ring of `DOME_COLUMNS` vertices at each of `SKY_HEIGHTS`. */
export function domeGeometry(): BufferGeometry {
  const shape = new ShapeBuilder();
  const down = new Vector3(0, -1, 0);
  for (const height of SKY_HEIGHTS) {
    shape.addRing(down, Math.acos(-height), DOME_COLUMNS, [1, 1, 1], 1);
  }
  shape.joinRings(0, DOME_COLUMNS);
  return shape.build();
}

export function sunGeometry(towards: Vector3): BufferGeometry {
  return discGeometry(towards, SUN, [1, 1, 1]);
}

export function moonGeometry(towards: Vector3): BufferGeometry {
  return discGeometry(towards, MOON, MOON_TINT);
}

function discGeometry(towards: Vector3, rings: Rings, tint: Rgb): BufferGeometry {
  const shape = new ShapeBuilder();
  for (const [radius, brightness] of rings) {
    shape.addRing(towards, radius, DISC_COLUMNS, tint, brightness);
  }
  shape.joinRings(0, DISC_COLUMNS);
  return shape.build();
}

/** The same stars in every game. They take no numbers from a game's random streams. */
export function starGeometry(): BufferGeometry {
  let state = 1;
  function random(): number {
    state = state * 48271 % 0x7fffffff;
    return state / 0x7fffffff;
  }
  const shape = new ShapeBuilder();
  const towards = new Vector3();
  for (let star = 0; star < STAR_COUNT; star++) {
    towards.setFromSphericalCoords(1, Math.acos(2 * random() - 1), 2 * Math.PI * random());
    const magnitude = random() ** 3;
    const warmth = 0.25 * random();
    const tint: Rgb = [0.75 + warmth, 0.88, 1 - warmth];
    shape.addRing(towards, 0.0018 + 0.0016 * magnitude, 4, tint, 0.15 + 0.85 * magnitude);
    shape.joinQuad();
  }
  return shape.build();
}

import type { RenderOptions } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { assert } from "@std/assert";
import { SoftwareDevice } from "./software_device.ts";

export type Rgb = readonly [number, number, number];

/** A linear value as an sRGB level, by three's own conversion. */
export function level(linear: number): number {
  return 255 * new THREE.Color(Math.min(1, linear), 0, 0).convertLinearToSRGB().r;
}

const LETTERS: Record<string, string> = {
  "0,0,0": ".",
  "255,0,0": "R",
  "0,255,0": "G",
  "0,0,255": "B",
  "255,255,255": "W",
};

export class LinearTarget {
  constructor(readonly width: number, readonly data: Uint8Array) {}

  at(column: number, row: number): number[] {
    const start = (row * this.width + column) * 4;
    return [...this.data.subarray(start, start + 3)];
  }

  /** Its rows, with a letter for each pure colour, "." for black and "?" for the rest. */
  get rows(): string[] {
    return Array.from(
      { length: this.data.length / 4 / this.width },
      (_, row) =>
        Array.from({ length: this.width }, (_, column) => LETTERS[`${this.at(column, row)}`] ?? "?")
          .join(""),
    );
  }

  /** Asserts a pixel's linear colour, or its grey, to within one level. */
  expect(column: number, row: number, linear: Rgb | number): void {
    const wanted = (typeof linear === "number" ? [linear, linear, linear] : linear).map(level);
    const found = this.at(column, row);
    assert(
      wanted.every((value, channel) => Math.abs(value - found[channel]) <= 1),
      `Pixel ${column}, ${row} is ${found}, and not ${wanted.map(Math.round)}`,
    );
  }
}

/** A scene, a device and a camera at z = 10 that shows one unit in each pixel, about the origin. */
export class Stage {
  readonly scene = new THREE.Scene();
  readonly device: SoftwareDevice;
  camera: THREE.Camera;

  constructor(width: number, height: number, ...objects: THREE.Object3D[]) {
    this.device = new SoftwareDevice({ width, height });
    this.camera = new THREE.OrthographicCamera(
      -width / 2,
      width / 2,
      height / 2,
      -height / 2,
      1,
      21,
    );
    this.camera.position.z = 10;
    for (const object of objects) this.scene.add(object);
  }

  /** Swaps in a camera at the origin that sees 90 degrees. */
  withPerspective(near = 0.1, far = 100): this {
    this.camera = new THREE.PerspectiveCamera(
      90,
      this.device.width / this.device.height,
      near,
      far,
    );
    return this;
  }

  async draw(options?: RenderOptions): Promise<LinearTarget> {
    this.device.render(this.scene, this.camera, options);
    const { width, data } = await this.device.readPixels();
    return new LinearTarget(width, data);
  }

  async rows(options?: RenderOptions): Promise<string[]> {
    return (await this.draw(options)).rows;
  }
}

export function basic(
  color: THREE.ColorRepresentation,
  more: THREE.MeshBasicMaterialParameters = {},
): THREE.MeshBasicMaterial {
  return new THREE.MeshBasicMaterial({ color, ...more });
}

/** A rectangle that faces +z. */
export function quad(
  width: number,
  height: number,
  material: THREE.Material,
  [x, y, z] = [0, 0, 0],
): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(width, height), material);
  mesh.position.set(x, y, z);
  return mesh;
}

export function geometryOf(...positions: number[][]): THREE.BufferGeometry {
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions.flat(), 3));
}

export function textureOf(
  width: number,
  texels: number[][],
  settings: Partial<THREE.Texture> = {},
): THREE.DataTexture {
  const texture = new THREE.DataTexture(
    new Uint8Array(texels.flat()),
    width,
    texels.length / width,
  );
  return Object.assign(texture, settings, { needsUpdate: true });
}

export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const WHITE = [255, 255, 255, 255];
export const BLACK = [0, 0, 0, 255];
export const CLEAR = [0, 0, 0, 0];

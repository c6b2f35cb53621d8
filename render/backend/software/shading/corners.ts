import { Matrix3, Matrix4, Vector3 } from "@basalt/render/three";
import type { DrawCall } from "../scene/draw_call.ts";
import type { Sampler } from "../texture/sampler.ts";
import type { RasterView } from "../raster_view.ts";
import { varying } from "./batch.ts";

const vector = new Vector3();
const edge = new Vector3();
const pixelX = varying(), pixelY = varying(), pixelW = varying();

/** Where a triangle's corners lie in one texture. */
export class CornerUvs {
  readonly u = varying();
  readonly v = varying();

  load(sampler: Sampler, uvs: Float32Array | undefined, corner: number, vertex: number): void {
    const { x, y } = sampler.uvAt(uvs, vertex);
    this.u[corner] = x;
    this.v[corner] = y;
  }
}

/** All that is known at the corners of the triangle being coloured. A line repeats its first. */
export class Corners {
  // In the camera's space.
  readonly x = varying();
  readonly y = varying();
  readonly z = varying();
  readonly normalX = varying();
  readonly normalY = varying();
  readonly normalZ = varying();
  /** Whether the three normals are the same, so that most light is too. */
  isFlat = false;
  // The material's colour times the vertex's and the instance's.
  readonly red = varying();
  readonly green = varying();
  readonly blue = varying();
  readonly alpha = varying();
  // Each map has its own coordinates and transform.
  readonly mapUvs = new CornerUvs();
  readonly emissiveUvs = new CornerUvs();
  readonly lightUvs = new CornerUvs();
  // Each corner's weight is perColumn * column + perRow * row + origin. Its share is that over their sum.
  readonly perColumn = varying();
  readonly perRow = varying();
  readonly origin = varying();

  readonly #toView = new Matrix4();
  readonly #normalsToView = new Matrix3();
  #draw: DrawCall | undefined;
  #instance = 0;

  constructor(readonly view: RasterView) {}

  load(draw: DrawCall, instance: number, a: number, b: number, c: number, isBack: boolean): void {
    if (draw !== this.#draw || instance !== this.#instance) {
      this.#draw = draw;
      this.#instance = instance;
      this.#normalsToView.getNormalMatrix(draw.place(instance, this.view.fromWorld, this.#toView));
    }
    const { surface, vertices: { normals } } = draw;
    const usesFace = normals === undefined || (surface.isFlat && draw.shape === "triangles");
    for (let corner = 0; corner < 3; corner++) {
      const vertex = corner === 0 ? a : corner === 1 ? b : c;
      this.#loadPosition(draw, corner, vertex);
      this.#loadColor(draw, corner, vertex);
      if (surface.sampler) this.mapUvs.load(surface.sampler, draw.uvs, corner, vertex);
      if (surface.emissiveSampler) {
        this.emissiveUvs.load(surface.emissiveSampler, draw.emissiveUvs, corner, vertex);
      }
      if (surface.lightSampler) {
        this.lightUvs.load(surface.lightSampler, draw.lightUvs, corner, vertex);
      }
      if (!surface.isLit || usesFace) continue;
      vector.fromArray(normals, vertex * 3).applyMatrix3(this.#normalsToView);
      this.#setNormal(corner, isBack);
    }
    this.#computeWeights();
    if (!surface.isLit) return;
    if (usesFace) this.#useFaceNormal();
    this.isFlat = isEven(this.normalX) && isEven(this.normalY) && isEven(this.normalZ);
  }

  #loadPosition(draw: DrawCall, corner: number, vertex: number): void {
    const { positions } = draw.vertices;
    const m = this.#toView.elements;
    const x = positions[vertex * 3], y = positions[vertex * 3 + 1], z = positions[vertex * 3 + 2];
    this.x[corner] = m[0] * x + m[4] * y + m[8] * z + m[12];
    this.y[corner] = m[1] * x + m[5] * y + m[9] * z + m[13];
    this.z[corner] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }

  #loadColor(draw: DrawCall, corner: number, vertex: number): void {
    const { surface, vertices: { colors, colorSize }, instanceColors } = draw;
    let { r, g, b } = surface.color;
    let { opacity } = surface;
    if (surface.hasVertexColors && colors) {
      const at = colorSize * (draw.isColorInstanced ? this.#instance : vertex);
      r *= colors[at];
      g *= colors[at + 1];
      b *= colors[at + 2];
      if (colorSize === 4) opacity *= colors[at + 3];
    }
    if (instanceColors) {
      const at = 3 * (draw.isInstanceColorInstanced ? this.#instance : vertex);
      r *= instanceColors[at];
      g *= instanceColors[at + 1];
      b *= instanceColors[at + 2];
    }
    this.red[corner] = r;
    this.green[corner] = g;
    this.blue[corner] = b;
    this.alpha[corner] = opacity;
  }

  /** Takes the direction of `vector`. */
  #setNormal(corner: number, isReversed: boolean): void {
    const scale = (isReversed ? -1 : 1) / (vector.length() || 1);
    this.normalX[corner] = vector.x * scale;
    this.normalY[corner] = vector.y * scale;
    this.normalZ[corner] = vector.z * scale;
  }

  #useFaceNormal(): void {
    const { x, y, z, perColumn, perRow, origin } = this;
    edge.set(x[2] - x[0], y[2] - y[0], z[2] - z[0]);
    vector.set(x[1] - x[0], y[1] - y[0], z[1] - z[0]).cross(edge);
    // It must face the camera. The weights' determinant is positive if the corners run clockwise.
    const isClockwise =
      perColumn[0] * pixelX[0] + perRow[0] * pixelY[0] + origin[0] * pixelW[0] > 0;
    for (let corner = 0; corner < 3; corner++) this.#setNormal(corner, isClockwise);
  }

  /** Works before the division by w, so corners behind the camera need no cutting. */
  #computeWeights(): void {
    const m = this.view.toPixels.elements;
    for (let corner = 0; corner < 3; corner++) {
      const x = this.x[corner], y = this.y[corner], z = this.z[corner];
      const w = pixelW[corner] = m[3] * x + m[7] * y + m[11] * z + m[15];
      // Less half a pixel, so that whole numbers are pixel centres.
      pixelX[corner] = m[0] * x + m[4] * y + m[8] * z + m[12] - w / 2;
      pixelY[corner] = m[1] * x + m[5] * y + m[9] * z + m[13] - w / 2;
    }
    for (let corner = 0; corner < 3; corner++) {
      const next = (corner + 1) % 3;
      const last = (corner + 2) % 3;
      this.perColumn[corner] = pixelY[next] * pixelW[last] - pixelW[next] * pixelY[last];
      this.perRow[corner] = pixelW[next] * pixelX[last] - pixelX[next] * pixelW[last];
      this.origin[corner] = pixelX[next] * pixelY[last] - pixelY[next] * pixelX[last];
    }
  }
}

function isEven(values: Float64Array): boolean {
  return values[0] === values[1] && values[0] === values[2];
}

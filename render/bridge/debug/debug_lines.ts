import type { Vec3 } from "@basalt/core";
import type { DebugDraw } from "@basalt/scene";
import { writeLinear } from "../color/linear.ts";
import {
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
} from "../three.ts";

/** Draws a `DebugDraw`'s lines in front of everything. It adds nothing to the scene until there are some. */
export class DebugLines {
  #object: LineSegments<BufferGeometry, LineBasicMaterial> | undefined;
  #colors = new Uint32Array(0);

  constructor(readonly parent: Object3D) {}

  sync(debug: DebugDraw, origin: Readonly<Vec3>): void {
    const { count } = debug;
    if (count > this.#colors.length) this.#replace(2 * count);
    const object = this.#object;
    if (!object) return;
    object.visible = count > 0;
    if (count === 0) return;
    const { position, color } = object.geometry.attributes;
    debug.writeLines(position.array as Float32Array, this.#colors, origin);
    object.position.fromArray(origin);
    for (let end = 0; end < 2 * count; end++) {
      writeLinear(this.#colors[end >> 1], color.array as Float32Array, 3 * end);
    }
    position.needsUpdate = color.needsUpdate = true;
    object.geometry.setDrawRange(0, 2 * count);
  }

  #replace(capacity: number): void {
    const old = this.#object;
    const geometry = new BufferGeometry();
    old?.removeFromParent().dispose();
    old?.geometry.dispose();
    for (const name of ["position", "color"]) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(6 * capacity), 3));
    }
    const material = old?.material ??
      new LineBasicMaterial({
        vertexColors: true,
        depthTest: false,
        fog: false,
        transparent: true,
      });
    this.#object = Object.assign(new LineSegments(geometry, material), {
      name: "DebugLines",
      frustumCulled: false,
      renderOrder: 1e6,
    });
    this.#colors = new Uint32Array(capacity);
    this.parent.add(this.#object);
  }
}

/**
 * The sky is four meshes of vertex colours on a sphere of radius 1 around the camera: the dome, the
 * sun, the moon and the stars. It needs no shader and no texture, so every device draws it.
 *
 * @module
 */
import type { ThreeCamera } from "../../camera/cameras.ts";
import {
  AdditiveBlending,
  type BufferGeometry,
  Color,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  Vector3,
} from "../../three.ts";
import type { DayCycle } from "./day_cycle.ts";
import { DOME_COLUMNS, domeGeometry, moonGeometry, starGeometry, sunGeometry } from "./shapes.ts";
import type { ViewShape } from "./view_shape.ts";

/** Before anything that a game would order. */
const FIRST = -1e9;
/** The sphere's radius, as a share of the camera's far plane. */
const RADIUS_SHARE = 0.97;
/** An orthographic picture shows the sky out to this sine from its middle, at its corners. */
const ORTHOGRAPHIC_SPREAD = 0.7;
/** How much of the light's colour the sky gains around a low sun. */
const GLOW = 0.4;

// Scratch space, which holds nothing from one call to the next.
const matrix = new Matrix4();
const turn = new Quaternion();
const up = new Vector3();
const tint = new Color();

/** The sun, the moon or the stars: a mesh that adds light to the dome, and turns with the day. */
class Luminary {
  readonly mesh: Mesh;
  /** The geometry's colours at full brightness. */
  readonly #colors: ArrayLike<number>;

  /** It fades in between the horizon and the height `clearAbove`. */
  constructor(name: string, geometry: BufferGeometry, readonly clearAbove: number) {
    const material = new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending });
    this.mesh = skyMesh(name, geometry, material);
    this.#colors = geometry.attributes.color.array.slice();
  }

  paint({ axis, angle }: DayCycle, color: Color): void {
    const { mesh, clearAbove } = this;
    const { position, color: attribute } = mesh.geometry.attributes;
    const points = position.array;
    const colors = attribute.array;
    mesh.visible = false;
    if (color.r + color.g + color.b === 0) return;
    mesh.quaternion.setFromAxisAngle(axis, angle);
    up.set(0, 1, 0).applyQuaternion(turn.copy(mesh.quaternion).invert());
    for (let at = 0; at < points.length; at += 3) {
      const height = up.x * points[at] + up.y * points[at + 1] + up.z * points[at + 2];
      const share = MathUtils.smoothstep(height, 0, clearAbove);
      if (share > 0) mesh.visible = true;
      colors[at] = share * color.r * this.#colors[at];
      colors[at + 1] = share * color.g * this.#colors[at + 1];
      colors[at + 2] = share * color.b * this.#colors[at + 2];
    }
    attribute.needsUpdate = true;
  }
}

export class SkyMeshes {
  readonly root = Object.assign(new Group(), {
    name: "Sky",
    matrixAutoUpdate: false,
    renderOrder: FIRST,
  });
  /** It is drawn first and has no depth, so it hides nothing, however far away. */
  readonly #dome = skyMesh("SkyDome", domeGeometry(), new MeshBasicMaterial({ depthTest: false }));
  readonly #sun: Luminary;
  readonly #moon: Luminary;
  readonly #stars = new Luminary("Stars", starGeometry(), 0.3);

  constructor(towardsNoon: Vector3) {
    this.#sun = new Luminary("SunDisc", sunGeometry(towardsNoon), 0.03);
    this.#moon = new Luminary("Moon", moonGeometry(towardsNoon.clone().negate()), 0.06);
    this.root.add(this.#dome, this.#stars.mesh, this.#moon.mesh, this.#sun.mesh);
  }

  paint(cycle: DayCycle): void {
    const { palette, darkness } = cycle;
    this.#paintDome(cycle);
    this.#sun.paint(cycle, palette.light);
    this.#moon.paint(cycle, tint.setScalar(0.2 + 0.8 * darkness));
    this.#stars.paint(cycle, tint.setScalar(darkness ** 4));
  }

  follow(camera: ThreeCamera, view: ViewShape): void {
    const { root } = this;
    root.matrixWorldNeedsUpdate = true;
    if (!view.isOrthographic) {
      const radius = RADIUS_SHARE * view.far;
      root.matrix.makeScale(radius, radius, radius).setPosition(view.eye);
      return;
    }
    // Parallel rays would all see one point of the sky, so the sphere is flattened into a backdrop.
    const radius = Math.hypot(view.halfWidth, view.halfHeight) / ORTHOGRAPHIC_SPREAD;
    const thickness = 0.001 * (view.far - view.near);
    matrix.makeScale(radius, radius, thickness).setPosition(0, 0, 2 * thickness - view.far);
    root.matrix.makeRotationFromQuaternion(camera.quaternion).setPosition(view.eye)
      .multiply(matrix)
      .multiply(matrix.makeRotationFromQuaternion(turn.copy(camera.quaternion).invert()));
  }

  #paintDome({ palette: { sky, light }, towardsSun, twilight }: DayCycle): void {
    const { position, color } = this.#dome.geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const { r, g, b } = sky[Math.floor(vertex / DOME_COLUMNS)];
      const height = position.getY(vertex);
      const facing = towardsSun.x * position.getX(vertex) + towardsSun.y * height +
        towardsSun.z * position.getZ(vertex);
      // The horizon has no glow, because it must match the fog, which has one colour all round.
      const glow = GLOW * twilight * Math.max(0, facing) ** 10 *
        MathUtils.smoothstep(height, 0, 0.1);
      color.setXYZ(vertex, r + glow * light.r, g + glow * light.g, b + glow * light.b);
    }
    color.needsUpdate = true;
  }
}

function skyMesh(name: string, geometry: BufferGeometry, material: MeshBasicMaterial): Mesh {
  material.setValues({ vertexColors: true, fog: false, depthWrite: false });
  const mesh = new Mesh(geometry, material);
  mesh.layers.enableAll();
  return Object.assign(mesh, { name, frustumCulled: false, raycast: () => {} });
}

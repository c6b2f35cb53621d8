import { type Feature, Schedules, type Vec3, type World } from "@basalt/core";
import { SceneSync, Stage } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { viewCamera } from "@basalt/scene";

export interface Weather {
  /** The sky's gradient, from the bottom up. Each height is the sine of an elevation. */
  readonly sky: readonly (readonly [height: number, color: number])[];
  readonly fog: number;
  /** Where fog starts and where it is opaque, measured from the field's centre in field radii. */
  readonly fogSpan: readonly [near: number, far: number];
  readonly towardsSun: Readonly<Vec3>;
  readonly sun: number;
  /** The colours of the ambient light from above and from below. */
  readonly shade: readonly [above: number, below: number];
}

export interface DaylightOptions {
  /** The side of the sun's shadow map in texels, or 0 for no shadows. By default 1024. */
  readonly shadowSize?: number;
}

const SUN_STRENGTH = 2.3;
const SHADE_STRENGTH = 1.75;

/** The sun, the sky and the fog. */
export class Daylight {
  static readonly transient = true;
  readonly sun: THREE.DirectionalLight;
  readonly dome: THREE.Mesh;
  readonly fog: THREE.Fog;
  readonly field = new THREE.Sphere();

  constructor(readonly weather: Weather, shadowSize: number) {
    this.sun = new THREE.DirectionalLight(weather.sun, SUN_STRENGTH);
    this.sun.castShadow = shadowSize > 0;
    this.sun.shadow.mapSize.setScalar(shadowSize);
    this.dome = skyDome(weather);
    this.fog = new THREE.Fog(weather.fog);
  }

  /** Sets the box in which the game is played. Shadows fall inside it, and fog starts beyond it. */
  cover(min: Readonly<Vec3>, max: Readonly<Vec3>): void {
    const box = new THREE.Box3(new THREE.Vector3(...min), new THREE.Vector3(...max));
    const { center, radius } = box.getBoundingSphere(this.field);
    const { sun } = this;
    sun.target.position.copy(center);
    sun.position.set(...this.weather.towardsSun).setLength(2 * radius).add(center);

    const { camera, mapSize } = sun.shadow;
    camera.position.copy(sun.position);
    camera.lookAt(center);
    camera.updateMatrixWorld();
    const { min: low, max: high } = box.applyMatrix4(camera.matrixWorldInverse);
    Object.assign(camera, { left: low.x, right: high.x, bottom: low.y, top: high.y });
    Object.assign(camera, { near: radius / 2, far: 4 * radius }).updateProjectionMatrix();
    // A bias of about one texel keeps a face from shadowing itself, at any size of map.
    sun.shadow.normalBias = 1.2 * (high.x - low.x) / Math.max(1, mapSize.x);
  }
}

/** A game calls `cover` on the `Daylight` resource once it knows its field. */
export function installDaylight(
  weather: Weather,
  { shadowSize = 1024 }: DaylightOptions = {},
): Feature {
  if (!Number.isInteger(shadowSize) || shadowSize < 0) {
    throw new RangeError(
      `Cannot light the game: shadowSize is ${shadowSize}. Give a whole number, or 0 for no shadows`,
    );
  }
  return (game) => {
    game.world.insert(new Daylight(weather, shadowSize));
    game.addSystem(Schedules.startup, addSunAndSky, { transient: true })
      .addSystem(Schedules.renderSync, moveSkyWithCamera, { after: SceneSync });
  };
}

function addSunAndSky(world: World): void {
  const { sun, dome, fog, weather } = world.resource(Daylight);
  const scene = world.resource(THREE.Scene);
  scene.add(sun, sun.target, dome, new THREE.HemisphereLight(...weather.shade, SHADE_STRENGTH));
  scene.fog = fog;
}

function moveSkyWithCamera(world: World): void {
  if (viewCamera(world) === undefined) return;
  const { dome, fog, field, weather: { fogSpan } } = world.resource(Daylight);
  const camera = world.resource(Stage).camera;
  dome.position.copy(camera.position);
  dome.scale.setScalar(0.95 * camera.far);
  // A narrow window moves the camera back, so the fog must move back with it.
  const distance = camera.position.distanceTo(field.center);
  fog.near = distance + fogSpan[0] * field.radius;
  fog.far = distance + fogSpan[1] * field.radius;
}

function skyDome({ sky }: Weather): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(1, 16, 32);
  const points = geometry.getAttribute("position");
  const colors: number[] = [];
  for (let index = 0; index < points.count; index++) {
    const y = points.getY(index);
    const [low, from] = sky.findLast(([height]) => height <= y) ?? sky[0];
    const [high, to] = sky.find(([height]) => height > y) ?? sky.at(-1)!;
    const share = high > low ? (y - low) / (high - low) : 0;
    colors.push(...new THREE.Color(from).lerp(new THREE.Color(to), share));
  }
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
  const dome = new THREE.Mesh(
    geometry,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false }),
  );
  dome.renderOrder = 1; // After the land, so that only the pixels which show are shaded.
  return dome;
}

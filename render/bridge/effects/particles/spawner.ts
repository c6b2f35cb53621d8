import { Quaternion, Vector3 } from "../../three.ts";
import type { EffectSettings } from "./effect.ts";
import { type Anchor, motion, type Pool } from "./pool.ts";

/** Where and how a group of particles starts. */
export class Emission {
  /** Where the source is now. */
  readonly position = new Vector3();
  /** How the source moves, in m/s. A particle that has an age started back along this. */
  readonly sourceVelocity = new Vector3();
  /** Turns the effect's shape and direction. */
  readonly rotation = new Quaternion();
  /** The first particle's age in seconds, and how much older each next one is. */
  firstAge = 0;
  ageStep = 0;
  color = 0xffffff;
  size = 1;
  speed = 1;
  /** With `follow`, the point that `position` is measured from. */
  anchor: Anchor | undefined;
}

const TURN = 2 * Math.PI;

// What each of a particle's random numbers decides.
const LIFE = 0;
const SPEED = 1;
const SIZE = 2;
const SPIN = 3;
const ANGLE = 4;
const PLACE_A = 5;
const PLACE_B = 6;
const PLACE_C = 7;
const CONE_HEIGHT = 8;
const CONE_ANGLE = 9;
const AXIS_HEIGHT = 10;
const AXIS_ANGLE = 11;

// Scratch space, which holds nothing from one particle to the next.
const randoms = new Float64Array(12);
const offset = new Vector3();
const heading = new Vector3();

/** Gives new particles their first values. It has its own random stream, so it disturbs no other. */
export class Spawner {
  readonly #state: Int32Array;

  constructor(seed: number) {
    this.#state = Int32Array.of(seed | 1);
  }

  /** Adds up to `count` particles. Those whose age is already past their life are left out. */
  spawn(pool: Pool, emission: Emission, count: number): void {
    pool.reserve(count);
    for (let number = 0; number < count; number++) this.#spawnOne(pool, emission, number);
  }

  #spawnOne(pool: Pool, emission: Emission, number: number): void {
    const { effect, count: index } = pool;
    this.#drawRandoms();
    const age = emission.firstAge + number * emission.ageStep;
    const life = effect.life[0] + (effect.life[1] - effect.life[0]) * randoms[LIFE];
    const progress = Math.fround(age / life);
    if (progress >= 1) return;
    pool.count++;
    pool.progress[index] = progress;
    pool.progressRate[index] = 1 / life;
    pool.size[index] = emission.size * (1 + effect.sizeVariation * (2 * randoms[SIZE] - 1));
    pool.tint[index] = emission.color;
    const spin = effect.spin[0] + (effect.spin[1] - effect.spin[0]) * randoms[SPIN];
    pool.angle[index] = effect.spins ? randoms[ANGLE] : 0;
    pool.angleChange[index] = spin * life / TURN;
    if (effect.mesh) chooseAxis(pool, index, emission);
    if (effect.follow) pool.anchors[index] = emission.anchor!;
    chooseOffset(effect);
    chooseHeading(effect);
    offset.applyQuaternion(emission.rotation);
    heading.applyQuaternion(emission.rotation);
    motion.seconds = age;
    motion.solve(effect);
    launch(pool, index, emission);
  }

  /** Marsaglia's xorshift, with a multiplication that hides the likeness of successive values. */
  #drawRandoms(): void {
    let state = this.#state[0];
    for (let index = 0; index < randoms.length; index++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      randoms[index] = (Math.imul(state, 0x2c1b3c6d) >>> 8) / 0x1000000;
    }
    this.#state[0] = state;
  }
}

/** Sets a particle's position and velocity from `offset`, `heading` and `motion`. */
function launch(pool: Pool, index: number, emission: Emission): void {
  const { position, sourceVelocity } = emission;
  const range = pool.effect.speed;
  const speed = emission.speed * (range[0] + (range[1] - range[0]) * randoms[SPEED]);
  const age = motion.seconds;
  const distance = speed * motion.travel;
  const speedNow = speed * motion.keptSpeed;
  pool.x[index] = position.x - sourceVelocity.x * age + offset.x + heading.x * distance;
  pool.y[index] = position.y - sourceVelocity.y * age + offset.y + heading.y * distance +
    motion.fall;
  pool.z[index] = position.z - sourceVelocity.z * age + offset.z + heading.z * distance;
  pool.velocityX[index] = heading.x * speedNow;
  pool.velocityY[index] = heading.y * speedNow + motion.gainedSpeed;
  pool.velocityZ[index] = heading.z * speedNow;
}

/** Sets `offset` to a point of the shape, and `heading` to the way from the shape's centre to it. */
function chooseOffset({ shape, extent, isOutward }: EffectSettings): void {
  if (shape === "point" && !isOutward) {
    offset.x = offset.y = offset.z = 0;
    return;
  }
  if (shape === "box") {
    offset.x = extent.x * (2 * randoms[PLACE_A] - 1);
    offset.y = extent.y * (2 * randoms[PLACE_B] - 1);
    offset.z = extent.z * (2 * randoms[PLACE_C] - 1);
    const length = Math.sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    heading.x = length > 0 ? offset.x / length : 0;
    heading.y = length > 0 ? offset.y / length : 1;
    heading.z = length > 0 ? offset.z / length : 0;
    return;
  }
  const height = shape === "disc" || shape === "ring" ? 0 : 2 * randoms[PLACE_A] - 1;
  const width = Math.sqrt(1 - height * height);
  heading.x = width * Math.cos(TURN * randoms[PLACE_B]);
  heading.y = height;
  heading.z = width * Math.sin(TURN * randoms[PLACE_B]);
  // The roots spread points evenly over the area or the volume.
  let radius = extent.x;
  if (shape === "disc") radius *= Math.sqrt(randoms[PLACE_C]);
  else if (shape === "sphere") radius *= Math.cbrt(randoms[PLACE_C]);
  offset.x = radius * heading.x;
  offset.y = radius * heading.y;
  offset.z = radius * heading.z;
}

/** Sets `heading` to a direction in the cone around the effect's direction, or around itself. */
function chooseHeading({ direction, isOutward, spread }: EffectSettings): void {
  const { x, y, z } = isOutward ? heading : direction;
  const along = 1 - randoms[CONE_HEIGHT] * (1 - Math.cos(spread));
  const across = Math.sqrt(1 - along * along);
  const first = across * Math.cos(TURN * randoms[CONE_ANGLE]);
  const second = across * Math.sin(TURN * randoms[CONE_ANGLE]);
  // Takes (first, along, second) through the half turn that swaps the nearer pole with the axis.
  const pole = y >= 0 ? 1 : -1;
  const share = (first * x + pole * along * (y + pole) + second * z) / (1 + pole * y);
  heading.x = share * x - first;
  heading.y = share * (y + pole) - pole * along;
  heading.z = share * z - second;
}

/** A mesh that spins gets a random axis. Any other is turned as its source is. */
function chooseAxis({ effect, axis, angle }: Pool, index: number, emission: Emission): void {
  const at = 3 * index;
  if (effect.spins) {
    const height = 2 * randoms[AXIS_HEIGHT] - 1;
    const width = Math.sqrt(1 - height * height);
    axis[at] = width * Math.cos(TURN * randoms[AXIS_ANGLE]);
    axis[at + 1] = height;
    axis[at + 2] = width * Math.sin(TURN * randoms[AXIS_ANGLE]);
    return;
  }
  const { x, y, z, w } = emission.rotation;
  const sine = Math.sqrt(x * x + y * y + z * z);
  axis[at] = sine > 0 ? x / sine : 0;
  axis[at + 1] = sine > 0 ? y / sine : 1;
  axis[at + 2] = sine > 0 ? z / sine : 0;
  angle[index] = 2 * Math.atan2(sine, w) / TURN;
}

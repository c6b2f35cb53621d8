/**
 * A **pair** is two poses, one in each lane of ten `f64x2` vectors in the order of `Transform`'s
 * fields. It is given as an address and a **step**: the bytes from one field to the next. So two
 * adjoining rows of a component's columns are a pair whose step is `stride`.
 *
 * @module
 */

export const X = 0;
export const Y = 1;
export const Z = 2;
export const QX = 3;
export const QY = 4;
export const QZ = 5;
export const QW = 6;
export const SCALE_X = 7, SCALE_Y = 8, SCALE_Z = 9;
export const POSE_LENGTH = 10;

/** The step and the size of a pair in the workspace. */
export const PACKED: usize = 16;
export const PAIR_BYTES: usize = 160;

export const NO_ROW = -1;

export function parentOf(parents: usize, row: i32): i32 {
  return load<i32>(parents + 4 * row) - 1;
}

export function read(pair: usize, step: usize, field: i32): v128 {
  return v128.load(pair + step * field);
}

export function write(pair: usize, step: usize, field: i32, value: v128): void {
  v128.store(pair + step * field, value);
}

/** The numbers at two addresses, as the lanes of one vector. */
export function gather(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** Writes the identity as one packed pose, which a root takes for its parent's. */
export function writeIdentity(out: usize): void {
  for (let field = 0; field < POSE_LENGTH; field++) {
    store<f64>(out + 8 * field, field < QW ? 0 : 1);
  }
}

// The next two spell out each field, since the compiler unrolls no loops.

/** Packs two poses, each with a step of its own, into a pair. */
export function packPair(a: usize, aStep: usize, b: usize, bStep: usize, out: usize): void {
  write(out, PACKED, X, gather(a + aStep * X, b + bStep * X));
  write(out, PACKED, Y, gather(a + aStep * Y, b + bStep * Y));
  write(out, PACKED, Z, gather(a + aStep * Z, b + bStep * Z));
  write(out, PACKED, QX, gather(a + aStep * QX, b + bStep * QX));
  write(out, PACKED, QY, gather(a + aStep * QY, b + bStep * QY));
  write(out, PACKED, QZ, gather(a + aStep * QZ, b + bStep * QZ));
  write(out, PACKED, QW, gather(a + aStep * QW, b + bStep * QW));
  write(out, PACKED, SCALE_X, gather(a + aStep * SCALE_X, b + bStep * SCALE_X));
  write(out, PACKED, SCALE_Y, gather(a + aStep * SCALE_Y, b + bStep * SCALE_Y));
  write(out, PACKED, SCALE_Z, gather(a + aStep * SCALE_Z, b + bStep * SCALE_Z));
}

/** Copies one lane of a packed pair to a pose. */
export function unpackLane(lane: usize, out: usize, step: usize): void {
  store<f64>(out + step * X, load<f64>(lane + PACKED * X));
  store<f64>(out + step * Y, load<f64>(lane + PACKED * Y));
  store<f64>(out + step * Z, load<f64>(lane + PACKED * Z));
  store<f64>(out + step * QX, load<f64>(lane + PACKED * QX));
  store<f64>(out + step * QY, load<f64>(lane + PACKED * QY));
  store<f64>(out + step * QZ, load<f64>(lane + PACKED * QZ));
  store<f64>(out + step * QW, load<f64>(lane + PACKED * QW));
  store<f64>(out + step * SCALE_X, load<f64>(lane + PACKED * SCALE_X));
  store<f64>(out + step * SCALE_Y, load<f64>(lane + PACKED * SCALE_Y));
  store<f64>(out + step * SCALE_Z, load<f64>(lane + PACKED * SCALE_Z));
}

export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

export function isNegative(value: v128): v128 {
  return f64x2.lt(value, f64x2(0, 0));
}

export function negateWhere(mask: v128, value: v128): v128 {
  return v128.xor(value, i64x2.shl(mask, 63));
}

/** `a * b - c * d` */
function cross(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

/** Adding 0 turns -0 into 0. */
function writePositiveZero(pair: usize, step: usize, field: i32, value: v128): void {
  write(pair, step, field, add(value, f64x2(0, 0)));
}

/** `compose` of `pose.ts`, operation for operation. `parent` is packed, and `out` may be `local`. */
export function composePair(
  parent: usize,
  local: usize,
  step: usize,
  out: usize,
  outStep: usize,
): void {
  const ax = read(parent, PACKED, QX), ay = read(parent, PACKED, QY);
  const az = read(parent, PACKED, QZ), aw = read(parent, PACKED, QW);
  const scaleX = read(parent, PACKED, SCALE_X);
  const scaleY = read(parent, PACKED, SCALE_Y);
  const scaleZ = read(parent, PACKED, SCALE_Z);

  const x = mul(read(local, step, X), scaleX);
  const y = mul(read(local, step, Y), scaleY);
  const z = mul(read(local, step, Z), scaleZ);
  const tx = mul(f64x2(2, 2), cross(ay, z, az, y));
  const ty = mul(f64x2(2, 2), cross(az, x, ax, z));
  const tz = mul(f64x2(2, 2), cross(ax, y, ay, x));
  const turnedX = add(add(x, mul(aw, tx)), cross(ay, tz, az, ty));
  const turnedY = add(add(y, mul(aw, ty)), cross(az, tx, ax, tz));
  const turnedZ = add(add(z, mul(aw, tz)), cross(ax, ty, ay, tx));
  writePositiveZero(out, outStep, X, add(read(parent, PACKED, X), turnedX));
  writePositiveZero(out, outStep, Y, add(read(parent, PACKED, Y), turnedY));
  writePositiveZero(out, outStep, Z, add(read(parent, PACKED, Z), turnedZ));

  const mirrorsX = isNegative(scaleX), mirrorsY = isNegative(scaleY), mirrorsZ = isNegative(scaleZ);
  const bx = negateWhere(v128.xor(mirrorsY, mirrorsZ), read(local, step, QX));
  const by = negateWhere(v128.xor(mirrorsX, mirrorsZ), read(local, step, QY));
  const bz = negateWhere(v128.xor(mirrorsX, mirrorsY), read(local, step, QZ));
  const bw = read(local, step, QW);
  const qx = sub(add(add(mul(aw, bx), mul(ax, bw)), mul(ay, bz)), mul(az, by));
  const qy = sub(add(add(mul(aw, by), mul(ay, bw)), mul(az, bx)), mul(ax, bz));
  const qz = sub(add(add(mul(aw, bz), mul(az, bw)), mul(ax, by)), mul(ay, bx));
  const qw = sub(sub(sub(mul(aw, bw), mul(ax, bx)), mul(ay, by)), mul(az, bz));
  writePositiveZero(out, outStep, QX, qx);
  writePositiveZero(out, outStep, QY, qy);
  writePositiveZero(out, outStep, QZ, qz);
  writePositiveZero(out, outStep, QW, qw);

  writePositiveZero(out, outStep, SCALE_X, mul(scaleX, read(local, step, SCALE_X)));
  writePositiveZero(out, outStep, SCALE_Y, mul(scaleY, read(local, step, SCALE_Y)));
  writePositiveZero(out, outStep, SCALE_Z, mul(scaleZ, read(local, step, SCALE_Z)));
}

// The kernel of `sphere_culler.ts`, operation for operation.

/** The bytes from an f64 column to the next field's. */
let stride: usize = 0;

export function setStride(bytes: usize): void {
  stride = bytes;
}

// The workspace: the numbers that `packArea` writes, and then up to 1024 undecided rows.
const RIGHT = 0;
const UP = 4;
const AHEAD = 8;
const SIDES = 12;
const TOP = 15;
const EYE = 18;
const MIDDLE = 21;
const HALF_DEPTH = 22;
const ROUNDING = 23;
const MARGIN = 24;
const REACH = 25;
const UNDECIDED_ROWS: usize = 256;

// The fields of a pose and of bounds, counted from their first columns.
const X = 0;
const Y = 1;
const Z = 2;
const SCALE_X = 7;
const CENTER_X = 0;
const HALF_X = 3;

const UNIT_HALF = 0.5;

/**
 * Writes `kept` for the rows that it decides, lists the rest, and gives their number. `bounds` is 0
 * for unit boxes. `parents` is 0 for world poses; otherwise every child is undecided.
 */
export function classify(
  poses: usize,
  bounds: usize,
  parents: usize,
  kept: usize,
  start: i32,
  end: i32,
): i32 {
  const hasReach = load<f64>(8 * REACH) != -Infinity;
  let undecided = 0;
  for (let row = start; row < end; row += 2) {
    const pose = poses + 8 * row;
    const x = read(pose, X), y = read(pose, Y), z = read(pose, Z);
    const radius = bounds == 0 ? unitRadius(pose) : boundsRadius(pose, bounds + 8 * row);
    const wasKept = f64x2.convert_low_i32x4_s(
      i32x4(load<u8>(kept + row), load<u8>(kept + row + 1), 0, 0),
    );
    const past = sub(distanceOutside(x, y, z), mul(wasKept, number(MARGIN)));
    const slack = add(radius, number(ROUNDING));
    // A bit for each of the two rows.
    let outside = i64x2.bitmask(f64x2.gt(past, slack));
    let inside = i64x2.bitmask(f64x2.lt(past, f64x2.neg(slack)));
    if (hasReach) {
      const distance = length(
        sub(x, number(EYE)),
        sub(y, number(EYE + 1)),
        sub(z, number(EYE + 2)),
      );
      outside &= i64x2.bitmask(f64x2.gt(sub(distance, radius), number(REACH)));
      inside |= i64x2.bitmask(f64x2.lt(add(distance, radius), number(REACH)));
    }

    let decided = outside | inside;
    if (parents != 0) {
      decided &= i32x4.bitmask(i32x4.eq(v128.load64_zero(parents + 4 * row), i32x4(0, 0, 0, 0)));
    }
    if (decided == 3 && row + 1 < end) {
      store<u16>(kept + row, (inside & 1) | ((inside & 2) << 7));
      continue;
    }
    for (let lane = 0; lane < 2 && row + lane < end; lane++) {
      if (((decided >> lane) & 1) != 0) store<u8>(kept + row + lane, (inside >> lane) & 1);
      else store<i32>(UNDECIDED_ROWS + 4 * undecided++, row + lane);
    }
  }
  return undecided;
}

function unitRadius(pose: usize): v128 {
  const size = length(read(pose, SCALE_X), read(pose, SCALE_X + 1), read(pose, SCALE_X + 2));
  return mul(f64x2(UNIT_HALF, UNIT_HALF), size);
}

function boundsRadius(pose: usize, bounds: usize): v128 {
  return length(farthest(pose, bounds, 0), farthest(pose, bounds, 1), farthest(pose, bounds, 2));
}

function farthest(pose: usize, bounds: usize, axis: i32): v128 {
  const center = read(bounds, CENTER_X + axis);
  const half = read(bounds, HALF_X + axis);
  return mul(read(pose, SCALE_X + axis), add(f64x2.abs(center), f64x2.abs(half)));
}

function distanceOutside(x: v128, y: v128, z: v128): v128 {
  const depth = along(AHEAD, x, y, z);
  const pastSide = distanceOutsideSides(SIDES, along(RIGHT, x, y, z), depth);
  const pastTop = distanceOutsideSides(TOP, along(UP, x, y, z), depth);
  const pastEnd = sub(f64x2.abs(sub(depth, number(MIDDLE))), number(HALF_DEPTH));
  return larger(larger(pastSide, pastTop), pastEnd);
}

function along(axis: i32, x: v128, y: v128, z: v128): v128 {
  const sum = add(add(mul(number(axis), x), mul(number(axis + 1), y)), mul(number(axis + 2), z));
  return add(sum, number(axis + 3));
}

function distanceOutsideSides(sides: i32, offset: v128, depth: v128): v128 {
  const cosine = number(sides);
  const sine = number(sides + 1);
  const half = number(sides + 2);
  return sub(sub(mul(f64x2.abs(offset), cosine), mul(depth, sine)), half);
}

function larger(a: v128, b: v128): v128 {
  return mul(add(add(a, b), f64x2.abs(sub(a, b))), f64x2(0.5, 0.5));
}

function length(x: v128, y: v128, z: v128): v128 {
  return f64x2.sqrt(add(add(mul(x, x), mul(y, y)), mul(z, z)));
}

/** One of the area's numbers, in both lanes. */
function number(index: i32): v128 {
  return v128.load64_splat(8 * index);
}

function read(first: usize, field: i32): v128 {
  return v128.load(first + stride * field);
}

function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

// The kernels of `pose_history.ts` and `drawn_matrices.ts`, each operation for operation.
import { updateBaseline } from "../simd/baseline.as";
import { stride } from "../simd/layout.as";
import {
  add,
  composePair,
  gather,
  isNegative,
  mul,
  negateWhere,
  NO_ROW,
  PACKED,
  packPair,
  PAIR_BYTES,
  parentOf,
  POSE_LENGTH,
  QW,
  QX,
  QY,
  QZ,
  read,
  SCALE_X,
  SCALE_Y,
  SCALE_Z,
  sub,
  unpackLane,
  write,
  writeIdentity,
  X,
  Y,
  Z,
} from "../simd/pose_pair.as";

export { setStride } from "../simd/layout.as";

/** Copies the rows from `start` up to `end`, which are multiples of 8. */
export function keepPoses(now: usize, past: usize, start: i32, end: i32): void {
  for (let field = X; field <= Z; field++) {
    const at = stride * field + 8 * start;
    memory.copy(past + at, now + at, 8 * (end - start));
  }
  // Rotations and scales change less often, and comparing is quicker than writing.
  for (let field = QX; field < POSE_LENGTH; field++) {
    updateBaseline(now + stride * field, past + stride * field, 0, start, end);
  }
}

/** Turns the kept positions into the motion since. `start` and `end` are multiples of 8. */
export function measureMotion(now: usize, past: usize, start: i32, end: i32): void {
  for (let field = X; field <= Z; field++) {
    const last = stride * field + 8 * end;
    for (let at = stride * field + 8 * start; at < last; at += 16) {
      v128.store(past + at, sub(v128.load(now + at), v128.load(past + at)));
    }
  }
}

// The workspace: a chunk of rows and one more, their matrices, their poses, and room for a pair.
const CHUNK_ROWS = 128;
const ROWS: usize = 0;
const MATRICES: usize = 1024;
const POSES: usize = MATRICES + 64 * CHUNK_ROWS;
const POSES_STEP: usize = 8 * CHUNK_ROWS + 64;
const ANCESTOR: usize = POSES + POSES_STEP * POSE_LENGTH;
const PARENTS: usize = ANCESTOR + PAIR_BYTES;
const COMPOSED: usize = PARENTS + PAIR_BYTES;
const IDENTITY: usize = COMPOSED + PAIR_BYTES;

// What `beginEpoch` was given.
let nowPoses: usize;
let pastPoses: usize;
let simulationLag: f64;
let parentRows: usize;
let transformRows: usize;
let ancestorPoses: usize;
let visitedIn: usize;
let ancestorStack: usize;
let epoch: f64;

// What `setOrigin` was given.
let originX: f64;
let originY: f64;
let originZ: f64;

/** Sets the point that the matrices' positions are measured from. */
export function setOrigin(x: f64, y: f64, z: f64): void {
  originX = x;
  originY = y;
  originZ = z;
}

/** Starts an epoch, in which the world does not change. `parents` is 0 in a flat world. The last four are scratch space. */
export function beginEpoch(
  number: f64,
  now: usize,
  past: usize,
  lag: f64,
  parents: usize,
  placed: usize,
  ancestors: usize,
  epochs: usize,
  stack: usize,
): void {
  nowPoses = now;
  pastPoses = past;
  simulationLag = lag;
  parentRows = parents;
  transformRows = placed;
  ancestorPoses = ancestors;
  visitedIn = epochs;
  ancestorStack = stack;
  epoch = number;
  writeIdentity(IDENTITY);
}

/** Writes a matrix for each of the workspace's rows, all of one kind, and gives how many mirror. */
export function writeMatrices(count: i32): i32 {
  // The last row is repeated, so that an odd number of them makes whole pairs.
  store<i32>(ROWS + 4 * count, rowAt(count - 1));
  blendRows(ROWS, count, POSES, POSES_STEP);
  if (parentRows != 0) placeChildren(count);
  let mirrored = 0;
  for (let index = 0; index < count; index += 2) {
    const mirrors = writeMatrixPair(POSES + 8 * index, MATRICES + 64 * index);
    mirrored += popcnt(index + 1 < count ? mirrors : mirrors & 1);
  }
  return mirrored;
}

function rowAt(index: i32): i32 {
  return load<i32>(ROWS + 4 * index);
}

function lagOf(row: i32): f64 {
  const isTransient = ((row >> 10) & 7) == 7;
  return isTransient ? 0 : simulationLag;
}

/** One column's values for the two rows that are listed at an address. */
function valuesOf(column: usize, pair: usize): v128 {
  const first = load<i32>(pair);
  const second = load<i32>(pair, 4);
  return gather(column + 8 * first, column + 8 * second);
}

/**
 * Writes listed rows' `Transform`s, taken back by the lag. The rotations are not normalised. It takes
 * few columns at a time, so that the processor can wait for many scattered rows at once.
 */
function blendRows(rows: usize, count: i32, out: usize, step: usize): void {
  const lag = lagOf(load<i32>(rows));
  const end = rows + 4 * count;
  if (!(lag > 0)) {
    // It takes nothing from the past, which may hold leftovers.
    for (let field = 0; field < POSE_LENGTH; field++) {
      copyField(field, rows, end, out + step * field);
    }
    return;
  }
  blendPositions(f64x2.splat(lag), rows, end, out, step);
  blendRotations(f64x2.splat(lag), rows, end, out, step);
  blendScales(f64x2.splat(lag), rows, end, out, step);
}

function copyField(field: i32, rows: usize, end: usize, out: usize): void {
  const now = nowPoses + stride * field;
  for (let pair = rows; pair < end; pair += 8, out += 16) v128.store(out, valuesOf(now, pair));
}

function blendPositions(lag: v128, rows: usize, end: usize, out: usize, step: usize): void {
  for (let field = X; field <= Z; field++) {
    const now = nowPoses + stride * field;
    const past = pastPoses + stride * field;
    for (let pair = rows, to = out + step * field; pair < end; pair += 8, to += 16) {
      v128.store(to, sub(valuesOf(now, pair), mul(lag, valuesOf(past, pair))));
    }
  }
}

function blendScales(lag: v128, rows: usize, end: usize, out: usize, step: usize): void {
  for (let field = SCALE_X; field <= SCALE_Z; field++) {
    const now = nowPoses + stride * field;
    const past = pastPoses + stride * field;
    for (let pair = rows, to = out + step * field; pair < end; pair += 8, to += 16) {
      const scale = valuesOf(now, pair);
      const before = valuesOf(past, pair);
      const blended = add(scale, mul(lag, sub(before, scale)));
      v128.store(to, v128.bitselect(scale, blended, isNegative(mul(scale, before))));
    }
  }
}

function blendRotations(lag: v128, rows: usize, end: usize, out: usize, step: usize): void {
  const gap = stride;
  const now = nowPoses + gap * QX;
  const past = pastPoses + gap * QX;
  const kept = sub(f64x2(1, 1), lag);
  for (let pair = rows; pair < end; pair += 8, out += 16) {
    const newX = valuesOf(now, pair);
    const oldX = valuesOf(past, pair);
    const newY = valuesOf(now + gap, pair);
    const oldY = valuesOf(past + gap, pair);
    const newZ = valuesOf(now + 2 * gap, pair);
    const oldZ = valuesOf(past + 2 * gap, pair);
    const newW = valuesOf(now + 3 * gap, pair);
    const oldW = valuesOf(past + 3 * gap, pair);
    const dot = add(add(add(mul(newX, oldX), mul(newY, oldY)), mul(newZ, oldZ)), mul(newW, oldW));
    const old = negateWhere(isNegative(dot), lag);
    write(out, step, QX, add(mul(kept, newX), mul(old, oldX)));
    write(out, step, QY, add(mul(kept, newY), mul(old, oldY)));
    write(out, step, QZ, add(mul(kept, newZ), mul(old, oldZ)));
    write(out, step, QW, add(mul(kept, newW), mul(old, oldW)));
  }
}

function squaredLength(x: v128, y: v128, z: v128, w: v128): v128 {
  return add(add(add(mul(x, x), mul(y, y)), mul(z, z)), mul(w, w));
}

/** Turns the blended pose of each child in the chunk into its drawn pose. */
function placeChildren(count: i32): void {
  for (let index = 0; index < count; index += 2) {
    const first = parentOf(parentRows, rowAt(index));
    const second = parentOf(parentRows, rowAt(index + 1));
    if (first == NO_ROW && second == NO_ROW) continue;
    for (let lane = 0; lane < 2; lane++) cacheAncestor(lane == 0 ? first : second);
    const pair = POSES + 8 * index;
    packParents(first, second);
    composeChild(rowAt(index), pair, POSES_STEP);
    if (first != NO_ROW) unpackLane(COMPOSED, pair, POSES_STEP);
    if (second != NO_ROW) unpackLane(COMPOSED + 8, pair + 8, POSES_STEP);
  }
}

/** Sets `COMPOSED` to a pair of blended poses, normalised, and as seen from outside `PARENTS`. */
function composeChild(row: i32, pair: usize, step: usize): void {
  const x = read(pair, step, QX), y = read(pair, step, QY);
  const z = read(pair, step, QZ), w = read(pair, step, QW);
  const length = lagOf(row) > 0 ? f64x2.sqrt(squaredLength(x, y, z, w)) : f64x2(1, 1);
  for (let field = 0; field < POSE_LENGTH; field++) {
    const value = read(pair, step, field);
    const isRotation = field >= QX && field <= QW;
    write(COMPOSED, PACKED, field, isRotation ? f64x2.div(value, length) : value);
  }
  composePair(PARENTS, COMPOSED, PACKED, COMPOSED, PACKED);
}

/** Sets `PARENTS` to the drawn poses of two cached rows, either of which may be `NO_ROW`. */
function packParents(first: i32, second: i32): void {
  packPair(
    first == NO_ROW ? IDENTITY : ancestorPoses + 8 * first,
    first == NO_ROW ? 8 : stride,
    second == NO_ROW ? IDENTITY : ancestorPoses + 8 * second,
    second == NO_ROW ? 8 : stride,
    PARENTS,
  );
}

/** Works out the drawn pose of a row and of each of its ancestors, unless this epoch has visited it. */
function cacheAncestor(row: i32): void {
  let depth = 0;
  for (
    ;
    row != NO_ROW && load<f64>(visitedIn + 8 * row) != epoch;
    row = parentOf(parentRows, row)
  ) {
    store<i32>(ancestorStack + 4 * depth++, row);
  }
  while (depth > 0) {
    const listed = ancestorStack + 4 * --depth;
    const ancestor = load<i32>(listed);
    // Listed twice, it fills both lanes.
    store<i32>(listed, ancestor, 4);
    const parent = parentOf(parentRows, ancestor);
    packParents(parent, parent);
    const hasTransform = ((load<i32>(transformRows + 4 * (ancestor >> 5)) >> ancestor) & 1) != 0;
    if (hasTransform) {
      blendRows(listed, 1, ANCESTOR, PACKED);
      composeChild(ancestor, ANCESTOR, PACKED);
    }
    unpackLane(hasTransform ? COMPOSED : PARENTS, ancestorPoses + 8 * ancestor, stride);
    store<f64>(visitedIn + 8 * ancestor, epoch);
  }
}

/** Writes the matrices of a pair in `POSES`, and gives a bit for each that mirrors. */
function writeMatrixPair(pair: usize, out: usize): i32 {
  const x = read(pair, POSES_STEP, QX), y = read(pair, POSES_STEP, QY);
  const z = read(pair, POSES_STEP, QZ), w = read(pair, POSES_STEP, QW);
  const one = f64x2(1, 1);
  const two = f64x2.div(f64x2(2, 2), squaredLength(x, y, z, w));
  const x2 = mul(x, two), y2 = mul(y, two), z2 = mul(z, two);
  const xx = mul(x, x2), xy = mul(x, y2), xz = mul(x, z2);
  const yy = mul(y, y2);
  const yz = mul(y, z2);
  const zz = mul(z, z2);
  const wx = mul(w, x2), wy = mul(w, y2), wz = mul(w, z2);
  const scaleX = read(pair, POSES_STEP, SCALE_X);
  const scaleY = read(pair, POSES_STEP, SCALE_Y);
  const scaleZ = read(pair, POSES_STEP, SCALE_Z);
  writeAxis(out, scaleX, sub(sub(one, yy), zz), add(xy, wz), sub(xz, wy));
  writeAxis(out + 16, scaleY, sub(xy, wz), sub(sub(one, xx), zz), add(yz, wx));
  writeAxis(out + 32, scaleZ, add(xz, wy), sub(yz, wx), sub(sub(one, xx), yy));
  const atX = sub(read(pair, POSES_STEP, X), f64x2.splat(originX));
  const atY = sub(read(pair, POSES_STEP, Y), f64x2.splat(originY));
  const atZ = sub(read(pair, POSES_STEP, Z), f64x2.splat(originZ));
  writeMatrixColumn(out + 48, atX, atY, atZ, f32x4(1, 1, 1, 1));
  return i64x2.bitmask(isNegative(mul(mul(scaleX, scaleY), scaleZ)));
}

function writeAxis(out: usize, scale: v128, x: v128, y: v128, z: v128): void {
  writeMatrixColumn(out, mul(x, scale), mul(y, scale), mul(z, scale), f32x4(0, 0, 0, 0));
}

/** Writes one column of each of two adjoining matrices, as f32. */
function writeMatrixColumn(out: usize, x: v128, y: v128, z: v128, w: v128): void {
  const xy = f64x2.shuffle(f32x4.demote_f64x2_zero(x), f32x4.demote_f64x2_zero(y), 0, 2);
  const zw = f64x2.shuffle(f32x4.demote_f64x2_zero(z), w, 0, 2);
  v128.store(out, f32x4.shuffle(xy, zw, 0, 2, 4, 6));
  v128.store(out + 64, f32x4.shuffle(xy, zw, 1, 3, 5, 7));
}

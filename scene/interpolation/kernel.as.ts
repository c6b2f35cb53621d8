// The kernels of `pose_history.ts` and `drawn_matrices.ts`, each operation for operation.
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
  write,
  writeIdentity,
  X,
  Y,
  Z,
} from "../simd/pose_pair.as";

export { setStride } from "../simd/layout.as";

/** Copies the rows from `start` up to `end`, which are both even. */
export function keepPoses(now: usize, past: usize, start: i32, end: i32): void {
  for (let field = 0; field < POSE_LENGTH; field++) {
    const at = stride * field + 8 * start;
    memory.copy(past + at, now + at, 8 * (end - start));
  }
}

/** Turns the kept positions into the motion since. `start` and `end` are both even. */
export function measureMotion(now: usize, past: usize, start: i32, end: i32): void {
  for (let field = X; field <= Z; field++) {
    const last = stride * field + 8 * end;
    for (let at = stride * field + 8 * start; at < last; at += 16) {
      v128.store(past + at, sub(v128.load(now + at), v128.load(past + at)));
    }
  }
}

// The workspace: up to 256 rows, their matrices and one more, and room for poses.
const ROWS: usize = 0, MATRICES: usize = 1024;
const LOCAL: usize = MATRICES + 64 * 257;
const PARENTS: usize = LOCAL + PAIR_BYTES;
const IDENTITY: usize = PARENTS + PAIR_BYTES;

// What `beginReading` was given.
let nowPoses: usize, pastPoses: usize, simulationLag: f64;
let parentRows: usize, placedRows: usize, ancestorPoses: usize, metIn: usize, lineage: usize;
let reading: f64;

/** Starts a reading of drawn poses. The last four columns are scratch space. */
export function beginReading(
  number: f64,
  now: usize,
  past: usize,
  lag: f64,
  parents: usize,
  placed: usize,
  ancestors: usize,
  readings: usize,
  stack: usize,
): void {
  nowPoses = now;
  pastPoses = past;
  simulationLag = lag;
  parentRows = parents;
  placedRows = placed;
  ancestorPoses = ancestors;
  metIn = readings;
  lineage = stack;
  reading = number;
  writeIdentity(IDENTITY);
}

/** Writes a matrix for each of the workspace's rows, and gives how many of them mirror. */
export function writeMatrices(count: i32): i32 {
  let mirrored = 0;
  for (let index = 0; index < count;) {
    const first = load<i32>(ROWS + 4 * index), isRoot = parentOf(parentRows, first) == NO_ROW;
    const next = index + 1 < count ? load<i32>(ROWS + 4 * index + 4) : NO_ROW;
    // Two roots go together, and so do two children.
    const isPair = next != NO_ROW && (parentOf(parentRows, next) == NO_ROW) == isRoot;
    const second = isPair ? next : first;
    if (isRoot) blendPair(first, second);
    else {
      rememberAncestors(first);
      rememberAncestors(second);
      descendPair(first, second);
    }
    const mirrors = writeMatrixPair(MATRICES + 64 * index);
    mirrored += popcnt(isPair ? mirrors : mirrors & 1);
    index += isPair ? 2 : 1;
  }
  return mirrored;
}

function lagOf(row: i32): f64 {
  const isTransient = ((row >> 10) & 7) == 7;
  return isTransient ? 0 : simulationLag;
}

function lagsOf(first: i32, second: i32): v128 {
  return f64x2(lagOf(first), lagOf(second));
}

function fieldOf(poses: usize, field: i32, first: i32, second: i32): v128 {
  const column = poses + stride * field;
  return gather(column + 8 * first, column + 8 * second);
}

/** Sets `LOCAL` to two rows' `Transform`s, taken back by the lag. The rotations are not normalised. */
function blendPair(first: i32, second: i32): void {
  const now = nowPoses, past = pastPoses;
  // A lane that does not lag takes nothing from the past, which may hold leftovers.
  const lag = lagsOf(first, second), lags = f64x2.gt(lag, f64x2(0, 0));

  for (let field = X; field <= Z; field++) {
    const position = fieldOf(now, field, first, second);
    const blended = sub(position, mul(lag, fieldOf(past, field, first, second)));
    write(LOCAL, PACKED, field, v128.bitselect(blended, position, lags));
  }

  const newX = fieldOf(now, QX, first, second), oldX = fieldOf(past, QX, first, second);
  const newY = fieldOf(now, QY, first, second), oldY = fieldOf(past, QY, first, second);
  const newZ = fieldOf(now, QZ, first, second), oldZ = fieldOf(past, QZ, first, second);
  const newW = fieldOf(now, QW, first, second), oldW = fieldOf(past, QW, first, second);
  const alike = add(add(add(mul(newX, oldX), mul(newY, oldY)), mul(newZ, oldZ)), mul(newW, oldW));
  const old = negateWhere(isNegative(alike), lag), kept = sub(f64x2(1, 1), lag);
  write(LOCAL, PACKED, QX, v128.bitselect(add(mul(kept, newX), mul(old, oldX)), newX, lags));
  write(LOCAL, PACKED, QY, v128.bitselect(add(mul(kept, newY), mul(old, oldY)), newY, lags));
  write(LOCAL, PACKED, QZ, v128.bitselect(add(mul(kept, newZ), mul(old, oldZ)), newZ, lags));
  write(LOCAL, PACKED, QW, v128.bitselect(add(mul(kept, newW), mul(old, oldW)), newW, lags));

  for (let field = SCALE_X; field <= SCALE_Z; field++) {
    const scale = fieldOf(now, field, first, second), before = fieldOf(past, field, first, second);
    const blends = v128.andnot(lags, isNegative(mul(scale, before)));
    const blended = add(scale, mul(lag, sub(before, scale)));
    write(LOCAL, PACKED, field, v128.bitselect(blended, scale, blends));
  }
}

function squaredLength(x: v128, y: v128, z: v128, w: v128): v128 {
  return add(add(add(mul(x, x), mul(y, y)), mul(z, z)), mul(w, w));
}

/** Sets `LOCAL` to the drawn poses of two rows whose ancestors are remembered. */
function descendPair(first: i32, second: i32): void {
  blendPair(first, second);
  const x = read(LOCAL, PACKED, QX), y = read(LOCAL, PACKED, QY);
  const z = read(LOCAL, PACKED, QZ), w = read(LOCAL, PACKED, QW);
  const lags = f64x2.gt(lagsOf(first, second), f64x2(0, 0));
  const length = v128.bitselect(f64x2.sqrt(squaredLength(x, y, z, w)), f64x2(1, 1), lags);
  write(LOCAL, PACKED, QX, f64x2.div(x, length));
  write(LOCAL, PACKED, QY, f64x2.div(y, length));
  write(LOCAL, PACKED, QZ, f64x2.div(z, length));
  write(LOCAL, PACKED, QW, f64x2.div(w, length));
  packParents(first, second);
  composePair(PARENTS, LOCAL, PACKED, LOCAL, PACKED);
}

function packParents(first: i32, second: i32): void {
  const one = parentOf(parentRows, first), other = parentOf(parentRows, second);
  packPair(
    one == NO_ROW ? IDENTITY : ancestorPoses + 8 * one,
    one == NO_ROW ? 8 : stride,
    other == NO_ROW ? IDENTITY : ancestorPoses + 8 * other,
    other == NO_ROW ? 8 : stride,
    PARENTS,
  );
}

/** Works out the drawn pose of each of a row's ancestors that this reading has not met. */
function rememberAncestors(row: i32): void {
  let depth = 0, above = parentOf(parentRows, row);
  while (above != NO_ROW && load<f64>(metIn + 8 * above) != reading) {
    store<i32>(lineage + 4 * depth++, above);
    above = parentOf(parentRows, above);
  }
  while (depth > 0) {
    const ancestor = load<i32>(lineage + 4 * --depth);
    const isPlaced = ((load<i32>(placedRows + 4 * (ancestor >> 5)) >> ancestor) & 1) != 0;
    if (isPlaced) descendPair(ancestor, ancestor);
    else packParents(ancestor, ancestor);
    const pose = isPlaced ? LOCAL : PARENTS;
    for (let field = 0; field < POSE_LENGTH; field++) {
      store<f64>(ancestorPoses + stride * field + 8 * ancestor, load<f64>(pose + PACKED * field));
    }
    store<f64>(metIn + 8 * ancestor, reading);
  }
}

/** Writes the matrices of both poses in `LOCAL`, and gives a bit for each that mirrors. */
function writeMatrixPair(out: usize): i32 {
  const x = read(LOCAL, PACKED, QX), y = read(LOCAL, PACKED, QY);
  const z = read(LOCAL, PACKED, QZ), w = read(LOCAL, PACKED, QW);
  const one = f64x2(1, 1), two = f64x2.div(f64x2(2, 2), squaredLength(x, y, z, w));
  const x2 = mul(x, two), y2 = mul(y, two), z2 = mul(z, two);
  const xx = mul(x, x2), xy = mul(x, y2), xz = mul(x, z2);
  const yy = mul(y, y2), yz = mul(y, z2), zz = mul(z, z2);
  const wx = mul(w, x2), wy = mul(w, y2), wz = mul(w, z2);
  const scaleX = read(LOCAL, PACKED, SCALE_X);
  const scaleY = read(LOCAL, PACKED, SCALE_Y);
  const scaleZ = read(LOCAL, PACKED, SCALE_Z);
  writeAxis(out, scaleX, sub(sub(one, yy), zz), add(xy, wz), sub(xz, wy));
  writeAxis(out + 16, scaleY, sub(xy, wz), sub(sub(one, xx), zz), add(yz, wx));
  writeAxis(out + 32, scaleZ, add(xz, wy), sub(yz, wx), sub(sub(one, xx), yy));
  const atX = read(LOCAL, PACKED, X), atY = read(LOCAL, PACKED, Y), atZ = read(LOCAL, PACKED, Z);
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

// The kernel of `compose_rows.ts`, which says what each step is for.
import { stride } from "../simd/layout.as";
import {
  composePair,
  NO_ROW,
  PACKED,
  packPair,
  PAIR_BYTES,
  parentOf,
  POSE_LENGTH,
  read,
  write,
  writeIdentity,
} from "../simd/pose_pair.as";

export { setStride } from "../simd/layout.as";

// The stamps of `transform_cache.ts`.
const SHADOWS_LOCAL = 1, SHADOWS_WORLD = 2, REFRESHED = 4, MOVED = 8, PASS_STEP = 16;

// The workspace. It starts with how many rows have moved, and then up to 1024 of them.
const MOVED_COUNT: usize = 0, MOVED_ROWS: usize = 4;
const PARENTS: usize = 8192;
const COMPOSED: usize = PARENTS + PAIR_BYTES;
const IDENTITY: usize = COMPOSED + PAIR_BYTES;

/** Sets of a pair's rows, as bits. */
const FIRST = 1, SECOND = 2, BOTH = 3;

// What `beginPass` was given.
let locals: usize, worlds: usize, shadows: usize, parents: usize, stamps: usize;
let lacksStaticChild: usize, now: i32;

/** `lacksStaticChildAt` is 0 if nothing is static. */
export function beginPass(
  localsAt: usize,
  worldsAt: usize,
  shadowsAt: usize,
  parentsAt: usize,
  stampsAt: usize,
  lacksStaticChildAt: usize,
  stamp: i32,
): void {
  locals = localsAt;
  worlds = worldsAt;
  shadows = shadowsAt;
  parents = parentsAt;
  stamps = stampsAt;
  lacksStaticChild = lacksStaticChildAt;
  now = stamp;
  writeIdentity(IDENTITY);
}

export function composeRows(start: i32, end: i32, areStatic: bool): i32 {
  store<i32>(MOVED_COUNT, 0);
  const visited = areStatic ? now : now | SHADOWS_LOCAL;
  // Whose poses `PARENTS` holds.
  let packedFirst = -2, packedSecond = -2;
  for (let row = start, count = 1; row < end; row += count) {
    count = 1;
    if (stampOf(row) >= now) continue;
    const first = parentOf(parents, row), next = row + 1;
    if (parentStamp(first) < now) return row;
    let second = first;
    if (next < end && stampOf(next) < now && parentStamp(parentOf(parents, next)) >= now) {
      count = 2;
      second = parentOf(parents, next);
    }

    let due = count == 2 ? BOTH : FIRST;
    if (!areStatic) {
      const changed = count == 2 ? keepPair(row) : keepRow(row);
      due &= changed | (isStale(row, first) ? FIRST : 0) | (isStale(next, second) ? SECOND : 0);
    }
    setStamp(row, (due & FIRST) != 0 ? visited | REFRESHED : visited);
    if (count == 2) setStamp(next, (due & SECOND) != 0 ? visited | REFRESHED : visited);
    if (due == 0) continue;

    if (first != packedFirst || second != packedSecond) {
      packPair(worldPoseOf(first), stepOf(first), worldPoseOf(second), stepOf(second), PARENTS);
      packedFirst = first;
      packedSecond = second;
    }
    composeDue(row, due);
  }
  return end;
}

function stampOf(row: i32): i32 {
  return load<i32>(stamps + 4 * row);
}

function setStamp(row: i32, stamp: i32): void {
  store<i32>(stamps + 4 * row, stamp);
}

function parentStamp(parent: i32): i32 {
  return parent == NO_ROW ? now : stampOf(parent);
}

/** Whether a dynamic row is due even though it equals its shadow. */
function isStale(row: i32, parent: i32): bool {
  return (parentStamp(parent) & REFRESHED) != 0 ||
    (stampOf(row) & ~(REFRESHED | MOVED)) != now - PASS_STEP + SHADOWS_LOCAL;
}

/** Copies two adjoining `Transform`s to their shadows, and gives those that changed. */
function keepPair(row: i32): i32 {
  const local = locals + 8 * row, shadow = shadows + 8 * row;
  let changedBits = i64x2(0, 0);
  for (let field = 0; field < POSE_LENGTH; field++) {
    const value = read(local, stride, field);
    const difference = v128.xor(value, read(shadow, stride, field));
    // Most fields stay as they are, and a store would have their memory written back.
    if (!v128.any_true(difference)) continue;
    write(shadow, stride, field, value);
    changedBits = v128.or(changedBits, difference);
  }
  return i64x2.bitmask(i64x2.ne(changedBits, i64x2(0, 0)));
}

function keepRow(row: i32): i32 {
  let changedBits: i64 = 0;
  for (let field = 0; field < POSE_LENGTH; field++) {
    const at = stride * field + 8 * row, value = load<i64>(locals + at);
    changedBits |= value ^ load<i64>(shadows + at);
    store<i64>(shadows + at, value);
  }
  return changedBits != 0 ? FIRST : 0;
}

function worldPoseOf(parent: i32): usize {
  if (parent == NO_ROW) return IDENTITY;
  return ((stampOf(parent) & SHADOWS_WORLD) != 0 ? shadows : worlds) + 8 * parent;
}

function stepOf(parent: i32): usize {
  return parent == NO_ROW ? 8 : stride;
}

/** Composes a row and the next under `PARENTS`, and stores those that are due. */
function composeDue(row: i32, due: i32): void {
  const goesStraightOut = due == BOTH &&
    (lacksStaticChild == 0 || load<u16>(lacksStaticChild + row) == 0x0101);
  const out = goesStraightOut ? worlds + 8 * row : COMPOSED;
  composePair(PARENTS, locals + 8 * row, stride, out, goesStraightOut ? stride : PACKED);
  if (goesStraightOut) return;
  if ((due & FIRST) != 0) storeRow(COMPOSED, row);
  if ((due & SECOND) != 0) storeRow(COMPOSED + 8, row + 1);
}

/** Stores one lane of a packed pair, and notes the row if it moved and may have static children. */
function storeRow(lane: usize, row: i32): void {
  if (lacksStaticChild != 0 && load<u8>(lacksStaticChild + row) == 0 && differs(lane, row)) {
    const count = load<i32>(MOVED_COUNT);
    store<i32>(MOVED_ROWS + 4 * count, row);
    store<i32>(MOVED_COUNT, count + 1);
    setStamp(row, stampOf(row) | MOVED);
  }
  for (let field = 0; field < POSE_LENGTH; field++) {
    store<f64>(worlds + stride * field + 8 * row, load<f64>(lane + PACKED * field));
  }
}

/** NaN is the same as itself. */
function differs(lane: usize, row: i32): bool {
  for (let field = 0; field < POSE_LENGTH; field++) {
    const before = load<f64>(worlds + stride * field + 8 * row);
    const after = load<f64>(lane + PACKED * field);
    if (before != after && (before == before || after == after)) return true;
  }
  return false;
}

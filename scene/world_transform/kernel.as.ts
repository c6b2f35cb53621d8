// The kernel of `compose_rows.ts`, which says what each step is for.
import { updateBaseline } from "../simd/baseline.as";
import { stride } from "../simd/layout.as";
import {
  composePair,
  NO_ROW,
  PACKED,
  packPair,
  PAIR_BYTES,
  parentOf,
  POSE_LENGTH,
  unpackLane,
  writeIdentity,
} from "../simd/pose_pair.as";

export { setStride } from "../simd/layout.as";

// The stamps of `transform_cache.ts`.
const LOCAL_BASELINE = 1;
const WORLD_BASELINE = 2;
const REFRESHED = 4;
const MOVED = 8;
const PASS_STEP = 16;

// The workspace. It starts with how many rows have moved, and then up to 1024 of them.
const MOVED_COUNT: usize = 0;
const MOVED_ROWS: usize = 4;
const PARENTS: usize = 8192;
const COMPOSED: usize = PARENTS + PAIR_BYTES;
const IDENTITY: usize = COMPOSED + PAIR_BYTES;

// What `beginPass` was given.
let locals: usize;
let worlds: usize;
let baselines: usize;
let parents: usize;
let stamps: usize;
let lacksStaticChild: usize;
let now: i32;

/** `lacksStaticChildAt` is 0 if nothing is static. */
export function beginPass(
  localsAt: usize,
  worldsAt: usize,
  baselinesAt: usize,
  parentsAt: usize,
  stampsAt: usize,
  lacksStaticChildAt: usize,
  stamp: i32,
): void {
  locals = localsAt;
  worlds = worldsAt;
  baselines = baselinesAt;
  parents = parentsAt;
  stamps = stampsAt;
  lacksStaticChild = lacksStaticChildAt;
  now = stamp;
  writeIdentity(IDENTITY);
}

/** Copies `Transform`s to their baselines, and clears the stamp of each row that changed. */
export function findChanges(start: i32, end: i32): void {
  const stampsAt = stamps;
  // A column at a time, since a processor can follow only so many streams of memory.
  for (let field = 0; field < POSE_LENGTH; field++) {
    updateBaseline(locals + stride * field, baselines + stride * field, stampsAt, start, end);
  }
}

/** Dynamic rows must have been through `findChanges`. */
export function composeRows(start: i32, end: i32, areStatic: bool): i32 {
  store<i32>(MOVED_COUNT, 0);
  const stampsAt = stamps;
  const parentsAt = parents;
  const stamp = now;
  const visited = areStatic ? stamp : stamp | LOCAL_BASELINE;
  // The stamp that the last pass left on a row that needs no work. No static row has it.
  const upToDate = areStatic ? -1 : stamp - PASS_STEP + LOCAL_BASELINE;
  // Whose poses `PARENTS` holds.
  let packedFirst = -2;
  let packedSecond = -2;
  for (let row = start; row < end; row++) {
    const own = load<i32>(stampsAt + 4 * row);
    if (own >= stamp) continue;
    const first = parentOf(parentsAt, row);
    const above = first == NO_ROW ? stamp : load<i32>(stampsAt + 4 * first);
    if (above < stamp) return row;
    if (!isDue(own, above, upToDate)) {
      store<i32>(stampsAt + 4 * row, visited);
      continue;
    }

    // The next row goes in the second lane, if it is due as well and is not waiting for this one.
    const next = row + 1;
    const nextOwn = load<i32>(stampsAt + 4 * next);
    let second = parentOf(parentsAt, next);
    const nextAbove = second == NO_ROW ? stamp : load<i32>(stampsAt + 4 * second);
    const isPair = next < end && nextOwn < stamp && nextAbove >= stamp &&
      isDue(nextOwn, nextAbove, upToDate);
    if (!isPair) second = first;
    if (first != packedFirst || second != packedSecond) {
      packPair(worldPoseOf(first), stepOf(first), worldPoseOf(second), stepOf(second), PARENTS);
      packedFirst = first;
      packedSecond = second;
    }
    store<i32>(stampsAt + 4 * row, visited | REFRESHED);
    if (isPair) store<i32>(stampsAt + 4 * next, visited | REFRESHED);
    composeAndStore(row, isPair);
    if (isPair) row++;
  }
  return end;
}

function isDue(own: i32, above: i32, upToDate: i32): bool {
  return (above & REFRESHED) != 0 || (own & ~(REFRESHED | MOVED)) != upToDate;
}

function stampOf(row: i32): i32 {
  return load<i32>(stamps + 4 * row);
}

function worldPoseOf(parent: i32): usize {
  if (parent == NO_ROW) return IDENTITY;
  return ((stampOf(parent) & WORLD_BASELINE) != 0 ? baselines : worlds) + 8 * parent;
}

function stepOf(parent: i32): usize {
  return parent == NO_ROW ? 8 : stride;
}

/** Composes a row under `PARENTS`, and with `isPair` the next too. */
function composeAndStore(row: i32, isPair: bool): void {
  const step = stride;
  if (isPair && (lacksStaticChild == 0 || load<u16>(lacksStaticChild + row) == 0x0101)) {
    composePair(PARENTS, locals + 8 * row, step, worlds + 8 * row, step);
    return;
  }
  composePair(PARENTS, locals + 8 * row, step, COMPOSED, PACKED);
  storeRow(COMPOSED, row);
  if (isPair) storeRow(COMPOSED + 8, row + 1);
}

/** Stores one lane of a packed pair, and notes the row if it moved and may have static children. */
function storeRow(lane: usize, row: i32): void {
  if (lacksStaticChild != 0 && load<u8>(lacksStaticChild + row) == 0 && differs(lane, row)) {
    const count = load<i32>(MOVED_COUNT);
    store<i32>(MOVED_ROWS + 4 * count, row);
    store<i32>(MOVED_COUNT, count + 1);
    store<i32>(stamps + 4 * row, stampOf(row) | MOVED);
  }
  unpackLane(lane, worlds + 8 * row, stride);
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

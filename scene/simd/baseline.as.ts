// `ColumnBaseline.update` on SIMD, for one f64 column. It compares bits, so it also copies a -0.

/** Copies the rows that differ from `present` to `copy`. If `stamps` is not 0, it clears their i32s there. */
export function updateBaseline(
  present: usize,
  copy: usize,
  stamps: usize,
  start: i32,
  end: i32,
): void {
  let row = start;
  for (; row + 8 <= end; row += 8) {
    const from = present + 8 * row;
    const to = copy + 8 * row;
    if (!eightRowsDiffer(from, to)) continue;
    updateFourRows(from, to, stamps, row);
    updateFourRows(from + 32, to + 32, stamps, row + 4);
  }
  for (; row < end; row++) {
    const value = load<i64>(present + 8 * row);
    if (value == load<i64>(copy + 8 * row)) continue;
    store<i64>(copy + 8 * row, value);
    if (stamps != 0) store<i32>(stamps + 4 * row, 0);
  }
}

function updateFourRows(from: usize, to: usize, stamps: usize, row: i32): void {
  const early = v128.load(from);
  const late = v128.load(from, 16);
  if (stamps != 0) {
    const sameEarly = i64x2.eq(early, v128.load(to));
    const sameLate = i64x2.eq(late, v128.load(to, 16));
    const isSame = i32x4.shuffle(sameEarly, sameLate, 0, 2, 4, 6);
    v128.store(stamps + 4 * row, v128.and(v128.load(stamps + 4 * row), isSame));
  }
  v128.store(to, early);
  v128.store(to, late, 16);
}

function eightRowsDiffer(one: usize, other: usize): bool {
  const early = v128.or(difference(one, other), difference(one + 16, other + 16));
  const late = v128.or(difference(one + 32, other + 32), difference(one + 48, other + 48));
  return v128.any_true(v128.or(early, late));
}

function difference(one: usize, other: usize): v128 {
  return v128.xor(v128.load(one), v128.load(other));
}

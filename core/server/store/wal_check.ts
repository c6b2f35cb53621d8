/**
 * SQLite takes the first bad frame of a write-ahead log for the end of an interrupted commit, and
 * silently drops all that follows. But a commit begins only when the one before is on disk, so a whole
 * commit after a bad one shows damage. The layout is part of SQLite's file format.
 *
 * @module
 */
import { damagedError } from "./store_error.ts";

const HEADER_BYTES = 32;
/** Its lowest bit is set if the checksums read words as big-endian. */
const MAGIC_AT = 0;
const PAGE_SIZE_AT = 8;
const SALT_AT = 16;
const CHECKSUM_AT = 24;

const FRAME_HEADER_BYTES = 24;
/** It is 0 in all but the last frame of a commit. */
const FRAME_PAGE_COUNT_AT = 4;
const FRAME_SALT_AT = 8;
const FRAME_CHECKSUM_AT = 16;

/** Throws if a store's write-ahead log, which must exist and not be in use, is damaged. */
export function checkWal(action: string, path: string): void {
  if (!hidesCommits(Deno.readFileSync(`${path}-wal`))) return;
  throw damagedError(action, "a commit in its -wal file does not match its checksum");
}

/** Whether the bytes of a write-ahead log have commits that SQLite would drop. */
export function hidesCommits(bytes: Uint8Array): boolean {
  if (bytes.length <= HEADER_BYTES) return false;
  const wal = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (extendChecksum(wal, 0n, 0, CHECKSUM_AT) !== wal.getBigUint64(CHECKSUM_AT)) return true;

  const frameBytes = FRAME_HEADER_BYTES + wal.getUint32(PAGE_SIZE_AT);
  let previous = wal.getBigUint64(CHECKSUM_AT);
  let hasSeenBadCommit = false;
  let isCommitWhole = true;
  for (let frame = HEADER_BYTES; frame + frameBytes <= bytes.length; frame += frameBytes) {
    const ofHeader = extendChecksum(wal, previous, frame, frame + FRAME_SALT_AT);
    const expected = extendChecksum(wal, ofHeader, frame + FRAME_HEADER_BYTES, frame + frameBytes);
    previous = wal.getBigUint64(frame + FRAME_CHECKSUM_AT);
    // Frames from before the log was last reused have another salt.
    isCommitWhole &&= previous === expected &&
      wal.getBigUint64(frame + FRAME_SALT_AT) === wal.getBigUint64(SALT_AT);
    if (wal.getUint32(frame + FRAME_PAGE_COUNT_AT) === 0) continue;
    if (isCommitWhole && hasSeenBadCommit) return true;
    hasSeenBadCommit ||= !isCommitWhole;
    isCommitWhole = true;
  }
  return false;
}

/** A checksum is two 32-bit sums, the first in its high half. */
function extendChecksum(wal: DataView, checksum: bigint, start: number, end: number): bigint {
  const isLittleEndian = (wal.getUint32(MAGIC_AT) & 1) === 0;
  let first = Number(checksum >> 32n) | 0;
  let second = Number(BigInt.asIntN(32, checksum));
  for (let offset = start; offset + 8 <= end; offset += 8) {
    first = (first + wal.getInt32(offset, isLittleEndian) + second) | 0;
    second = (second + wal.getInt32(offset + 4, isLittleEndian) + first) | 0;
  }
  return BigInt(first >>> 0) << 32n | BigInt(second >>> 0);
}

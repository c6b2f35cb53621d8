/**
 * The checks of a file's contents that need no decoder. The errors here give only a cause.
 *
 * @module
 */

/** How WAV, Ogg, MP3 or AAC, FLAC, MP4 and WebM files begin. */
// deno-lint-ignore no-control-regex
const SIGNATURES = /^(RIFF.{4}WAVE|OggS|ID3|\xff[\xe0-\xff]|fLaC|.{4}ftyp|\x1aE\xdf\xa3)/s;
/** A program that writes a WAV to a pipe cannot know its size, and states 0 or at least this. */
const UNKNOWN_SIZE = 0x7fff0000;
const RIFF_HEADER = 12;
const CHUNK_HEADER = 8;
const PAGE_HEADER = 27;
const ID3_HEADER = 10;

/** Throws unless the file begins like audio, and is as long as its headers say. */
export function checkFile(buffer: ArrayBuffer): void {
  const bytes = new Uint8Array(buffer);
  const start = textAt(bytes, 0, RIFF_HEADER);
  if (!SIGNATURES.test(start)) throw new Error("the file is damaged, or is not WAV, Ogg or MP3");
  const isCutShort = (start.startsWith("RIFF") && !isWholeWav(bytes)) ||
    (start.startsWith("OggS") && !isWholeOgg(bytes)) ||
    (start.startsWith("ID3") && !goesPastTag(bytes));
  if (isCutShort) {
    throw new Error(
      `the file is damaged: it ends after ${bytes.length} bytes, with some or all of its sound missing`,
    );
  }
}

function textAt(bytes: Uint8Array, at: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

function isWholeWav(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer);
  let at = RIFF_HEADER;
  while (at + CHUNK_HEADER < bytes.length) {
    const size = view.getUint32(at + 4, true);
    const end = at + CHUNK_HEADER + size;
    if (textAt(bytes, at, 4) === "data") return end <= bytes.length || size >= UNKNOWN_SIZE;
    at = end + size % 2;
  }
  return false;
}

function isWholeOgg(bytes: Uint8Array): boolean {
  let at = 0;
  let hasSamples = false;
  while (textAt(bytes, at, 4) === "OggS") {
    // The granule position, which is 0 in the pages that hold a codec's headers.
    hasSamples ||= bytes.subarray(at + 6, at + 14).some((byte) => byte > 0);
    const table = at + PAGE_HEADER;
    const body = table + (bytes[table - 1] ?? 0);
    at = bytes.subarray(table, body).reduce((end, size) => end + size, body);
  }
  return hasSamples && at <= bytes.length;
}

/** An MP3 states only the size of its tag, in four bytes of seven bits. */
function goesPastTag(bytes: Uint8Array): boolean {
  const size = bytes.subarray(6, ID3_HEADER).reduce((total, byte) => total * 128 + byte, 0);
  return ID3_HEADER + size < bytes.length;
}

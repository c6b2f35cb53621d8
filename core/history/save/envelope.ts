/**
 * The **envelope** wraps the body of saves and recordings. It has their kind, their format version,
 * their length and a checksum. Its layout is the same in every version.
 *
 * @module
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { show } from "../../errors/checks.ts";

export type FileKind = "save" | "recording";

/** The newest formats. Every earlier one is read too. */
const FORMAT_VERSIONS: Record<FileKind, number> = { save: 2, recording: 4 };

/**
 * The largest save or recording: 256 MiB. Check it before reading an untrusted file into memory.
 */
export const MAX_FILE_BYTES = 268_435_456;

const SIGNATURES: Record<FileKind, string> = { save: "BASALTSV", recording: "BASALTRC" };
const OPENED_BY: Record<FileKind, string> = { save: "game.load", recording: "game.replay" };
const VERSION_AT = 8;
const LENGTH_AT = 12;
const BODY_AT = 16;
const CHECKSUM_BYTES = 32;

export function wrapFile(
  kind: FileKind,
  body: Uint8Array,
  version: number = FORMAT_VERSIONS[kind],
): Uint8Array<ArrayBuffer> {
  const checksumAt = BODY_AT + body.length;
  checkSize(checksumAt + CHECKSUM_BYTES);
  const file = new Uint8Array(checksumAt + CHECKSUM_BYTES);
  const header = new DataView(file.buffer);
  file.set(new TextEncoder().encode(SIGNATURES[kind]));
  header.setUint32(VERSION_AT, version, true);
  header.setUint32(LENGTH_AT, file.length, true);
  file.set(body, BODY_AT);
  file.set(sha256(file.subarray(0, checksumAt)), checksumAt);
  return file;
}

/** Returns the format version and the body of a whole, undamaged file of a known version. */
export function unwrapFile(
  kind: FileKind,
  bytes: Uint8Array | ArrayBuffer,
): { version: number; body: Uint8Array } {
  const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(file instanceof Uint8Array)) {
    throw new TypeError(`expected the bytes of a ${kind}, as a Uint8Array, but got ${show(file)}`);
  }
  checkSize(file.length);
  checkSignature(kind, String.fromCharCode(...file.subarray(0, VERSION_AT)));
  if (file.length < BODY_AT + CHECKSUM_BYTES) {
    throw new Error(`it is truncated, to ${file.length} bytes`);
  }

  const header = new DataView(file.buffer, file.byteOffset);
  const checksumAt = file.length - CHECKSUM_BYTES;
  const version = header.getUint32(VERSION_AT, true);
  const length = header.getUint32(LENGTH_AT, true);
  const newest = FORMAT_VERSIONS[kind];
  if (version > newest) {
    throw new Error(
      `it is of format ${version}, newer than the ${newest} that this Basalt reads. Upgrade Basalt`,
    );
  }
  if (file.length < length) {
    throw new Error(`it is truncated, to ${file.length} of ${length} bytes`);
  }
  if (file.length > length) {
    throw new Error(
      `it is corrupted: it has ${file.length} bytes in place of ${length}. Was it stored as text?`,
    );
  }
  if (
    version === 0 ||
    !sha256(file.subarray(0, checksumAt)).every((byte, index) => byte === file[checksumAt + index])
  ) {
    throw new Error("it is corrupted: its checksum does not match");
  }
  return { version, body: file.subarray(BODY_AT, checksumAt) };
}

function checkSize(length: number): void {
  if (length > MAX_FILE_BYTES) {
    throw new RangeError(`it has ${length} bytes, and the limit is ${MAX_FILE_BYTES}`);
  }
}

function checkSignature(kind: FileKind, signature: string): void {
  if (signature === "") throw new Error("it is empty");
  if (SIGNATURES[kind].startsWith(signature)) return;
  const other = kind === "save" ? "recording" : "save";
  throw new Error(
    signature === SIGNATURES[other]
      ? `it is a ${other}, not a ${kind}. Pass it to ${OPENED_BY[other]}`
      : `it is not a Basalt ${kind}`,
  );
}

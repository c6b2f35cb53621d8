/** A level that cannot be played. The message may quote the file, so escape it before printing. */
export class LevelError extends Error {
  override readonly name = "LevelError";
}

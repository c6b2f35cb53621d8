const UTF8 = new TextDecoder();

/** MagicaVoxel writes a handful. */
const MAX_ATTRIBUTES = 256;

/** Reads the format's values from a run of bytes, and throws only the cause rather than pass its end. */
export class Cursor {
  readonly #view: DataView;

  /** `label` names the run in errors. */
  constructor(
    readonly label: string,
    private readonly file: Uint8Array,
    public offset: number = 0,
    private readonly end: number = file.length,
    view?: DataView,
  ) {
    this.#view = view ?? new DataView(file.buffer, file.byteOffset, file.length);
  }

  get isDone(): boolean {
    return this.offset === this.end;
  }

  /** Passes some bytes, and gives where they start. */
  skip(length: number): number {
    const start = this.offset;
    const missing = start + length - this.end;
    if (missing > 0) {
      throw new Error(
        `${this.label} is cut short: it lacks ${missing} of the ${length} bytes from byte ${start}. Copy or export the file again`,
      );
    }
    this.offset += length;
    return start;
  }

  int(): number {
    return this.#view.getInt32(this.skip(4), true);
  }

  /** A count or a length. Being unsigned, a negative one is just too long, and never moves back. */
  count(): number {
    return this.#view.getUint32(this.skip(4), true);
  }

  /** A view of the next bytes. */
  bytes(length: number): Uint8Array {
    return this.file.subarray(this.skip(length), this.offset);
  }

  /** The four letters that name a file or a chunk. */
  id(): string {
    const { file } = this;
    const at = this.skip(4);
    return String.fromCharCode(file[at], file[at + 1], file[at + 2], file[at + 3]);
  }

  attributes(): Map<string, string> {
    const attributes = new Map<string, string>();
    const count = this.count();
    if (count > MAX_ATTRIBUTES) {
      throw new Error(`${this.label} has ${count} attributes, and the limit is ${MAX_ATTRIBUTES}`);
    }
    for (let index = 0; index < count; index++) attributes.set(this.#text(), this.#text());
    return attributes;
  }

  /** A cursor over the next bytes, which this one passes. */
  part(label: string, length: number): Cursor {
    return new Cursor(label, this.file, this.skip(length), this.offset, this.#view);
  }

  #text(): string {
    return UTF8.decode(this.bytes(this.count()));
  }
}

/**
 * The **body** of a file is CBOR, with typed arrays tagged as RFC 8746 has them.
 *
 * @module
 */
import {
  decode,
  type DecodeOptions,
  encode,
  type EncodeOptions,
  Token,
  Tokenizer,
  Type,
} from "cborg";
import * as taglib from "cborg/taglib";
import * as v from "valibot";
import { messageOf } from "../../errors/checks.ts";

export const MAX_DEPTH = 16;
export const MAX_ITEMS = 10_000_000;

/** CBOR's text is UTF-8, which cannot hold half of a surrogate pair. JSON can. */
const TAG_EMBEDDED_JSON = 262;

const ENCODING: EncodeOptions = {
  typeEncoders: {
    Uint16Array: taglib.uint16ArrayEncoder,
    Uint32Array: taglib.uint32ArrayEncoder,
    Int32Array: taglib.int32ArrayEncoder,
    Float32Array: taglib.float32ArrayEncoder,
    Float64Array: taglib.float64ArrayEncoder,
    string: (text: string) =>
      text.isWellFormed() ? null : [
        new Token(Type.tag, TAG_EMBEDDED_JSON),
        new Token(Type.bytes, new TextEncoder().encode(JSON.stringify(text))),
      ],
  },
};

const DECODING: DecodeOptions = {
  allowIndefinite: false,
  allowUndefined: false,
  allowBigInt: false,
  rejectDuplicateMapKeys: true,
  tags: {
    [taglib.TAG_UINT16_ARRAY_LE]: taglib.uint16ArrayDecoder,
    [taglib.TAG_UINT32_ARRAY_LE]: taglib.uint32ArrayDecoder,
    [taglib.TAG_INT32_ARRAY_LE]: taglib.int32ArrayDecoder,
    [taglib.TAG_FLOAT32_ARRAY_LE]: taglib.float32ArrayDecoder,
    [taglib.TAG_FLOAT64_ARRAY_LE]: taglib.float64ArrayDecoder,
    [TAG_EMBEDDED_JSON]: (content) => {
      const json = new TextDecoder().decode(content() as Uint8Array);
      if (!json.startsWith('"')) throw new Error("embedded JSON must be a string");
      return JSON.parse(json);
    },
  },
};

/** Refuses to write what could not be read back. */
export function encodeBody(value: object): Uint8Array {
  const body = encode(value, ENCODING);
  for (const tokens = new BoundedTokenizer(body, DECODING); !tokens.done();) tokens.next();
  return body;
}

/** Decodes a body, and throws unless it matches `schema`. */
export function decodeBody<T>(body: Uint8Array, schema: v.GenericSchema<unknown, T>): T {
  let value: unknown;
  try {
    // A plain view, since a Node Buffer's slices would share its memory.
    const bytes = new Uint8Array(body.buffer, body.byteOffset, body.length);
    value = decode(bytes, { ...DECODING, tokenizer: new BoundedTokenizer(bytes, DECODING) });
  } catch (error) {
    throw error instanceof LimitError ? error : malformed(messageOf(error).slice(0, 200));
  }
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  throw malformed(`${v.getDotPath(issues[0]) ?? "its body"} is missing or of the wrong kind`);
}

/** The error for a file whose checksum is right, but which no game could have written. */
export function malformed(problem: string): Error {
  return new Error(`it is malformed: ${problem}`);
}

/** Throws a `malformed` error unless `holds` is true. */
export function expect(holds: boolean, problem: string): void {
  if (!holds) throw malformed(problem);
}

class LimitError extends RangeError {}

/**
 * Rejects a list or a map that exceeds the limits as soon as its header is read, before building
 * it.
 */
class BoundedTokenizer extends Tokenizer {
  #items = 1;
  /** How many items each open container still awaits. */
  readonly #open: number[] = [];

  override next(): Token {
    const token = super.next();
    const { type, value } = token;
    const open = this.#open;
    while (open.at(-1) === 0) open.pop();
    if (open.length > 0) open[open.length - 1]--;
    if (type.terminal) return token;
    const count = type === Type.array ? value : type === Type.map ? 2 * value : 1;
    if ((this.#items += count) > MAX_ITEMS) {
      throw new LimitError(`it has more than ${MAX_ITEMS} items`);
    }
    if (open.push(count) > MAX_DEPTH) throw new LimitError(`it nests more than ${MAX_DEPTH} deep`);
    return token;
  }
}

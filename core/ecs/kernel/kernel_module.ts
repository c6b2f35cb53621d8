import { refuse } from "../../errors/checks.ts";

/** The ids of the sections that a kernel's module must not have, with what to do about each. */
const FORBIDDEN_SECTIONS: Readonly<Record<number, string>> = {
  5: "it has a memory of its own. Build it with --importMemory",
  11:
    "it has data, which would overwrite columns. Use no strings, constant arrays or functions such as exp",
};

/** The magic number and the version. */
const HEADER_BYTES = 8;

/** The modules of all worlds, by their base64. */
const modules = new Map<string, KernelModule>();

/** The bytes of a `.wasm` file, which are compiled when a world first needs them. */
export class KernelModule {
  #compiled: WebAssembly.Module | undefined;
  #hasTried = false;

  private constructor(readonly bytes: Uint8Array<ArrayBuffer>) {}

  static of(action: string, base64: string): KernelModule {
    if (!modules.has(base64)) modules.set(base64, new KernelModule(decode(action, base64)));
    return modules.get(base64)!;
  }

  /**
   * Returns `undefined` if a Content Security Policy forbids WebAssembly, or the runtime lacks
   * SIMD.
   */
  compile(): WebAssembly.Module | undefined {
    if (this.#hasTried) return this.#compiled;
    this.#hasTried = true;
    try {
      return this.#compiled = new WebAssembly.Module(this.bytes);
    } catch {
      return undefined;
    }
  }
}

function decode(action: string, base64: string): Uint8Array<ArrayBuffer> {
  if (typeof base64 !== "string" || !/^\s*AGFzbQ[\sA-Za-z\d+/]*[=\s]*$/.test(base64)) {
    refuse(action, "the module", "the bytes of a .wasm file, as base64", base64);
  }
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const problem = problemWith(bytes);
  if (problem) throw new Error(`Cannot ${action}: ${problem}`);
  return bytes;
}

/** Each section is an id, a size in LEB128, and that many bytes. */
function problemWith(bytes: Uint8Array): string | undefined {
  let at = HEADER_BYTES;
  while (at < bytes.length) {
    const id = bytes[at++];
    if (id in FORBIDDEN_SECTIONS) return FORBIDDEN_SECTIONS[id];
    let size = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = bytes[at++];
      size += (byte & 127) * scale;
    }
    at += size;
  }
  return at === bytes.length ? undefined : "the module is cut short";
}

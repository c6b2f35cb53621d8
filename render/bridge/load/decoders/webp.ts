/** libwebp, which gives the same pixels in every runtime. A browser's canvas would round alpha. */
import createModule from "@jsquash/webp/codec/dec/webp_dec.js";
import { compileOnce } from "./load_decoder.ts";

/** Gives RGBA bytes. */
export type WebpDecoder = (bytes: Uint8Array) => Uint8Array;

const compile = compileOnce(() =>
  fetch(import.meta.resolve("npm:@jsquash/webp@1.5.0/codec/dec/webp_dec.wasm"))
);

/** A new instance each time, since WebAssembly never gives back the memory that a picture took. */
export async function startWebp(): Promise<WebpDecoder> {
  const module = await compile();
  const hadLocation = globalThis.location !== undefined;
  const starting = createModule({
    instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance);
      return instance.exports;
    },
  });
  // Outside a browser the library makes up a location, which would pass for a page's.
  if (!hadLocation) Reflect.set(globalThis, "location", undefined);
  const libwebp = await starting;

  return (bytes) => {
    const image = libwebp.decode(bytes as Uint8Array<ArrayBuffer>);
    if (!image) throw new Error("its pixels cannot be decoded, or it is animated");
    return new Uint8Array(image.data.buffer);
  };
}

/**
 * Compiles each `kernel.as.ts` to the `kernel_wasm.ts` beside it, which is committed so that users
 * have no build step. With `--check` it writes nothing, and fails if one is out of date.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { main as compile } from "assemblyscript/asc";

const FOLDERS = [
  "scene/movement",
  "scene/world_transform",
  "scene/interpolation",
  "render/culling",
];

// No relaxed SIMD and no fast math: a kernel must give the bits that its plain version does.
const FLAGS =
  "-O3 --enable simd --runtime stub --noAssert --importMemory --noExportMemory --use abort=";

/** Has every helper inlined. The decorator cannot stand in the source: `deno fmt` refuses it. */
function inlined(source: string, isEntry: boolean): string {
  return source.replace(
    isEntry ? /^function /gm : /^(export )?function (?!setStride)/gm,
    "@inline $&",
  );
}

async function moduleSourceOf(folder: string): Promise<string> {
  let wasm: Uint8Array | undefined;
  const args = [`${folder}/kernel.as.ts`, ...FLAGS.split(" "), "--outFile", "kernel.wasm"];
  const { error, stderr } = await compile(args, {
    readFile: (path) =>
      path.endsWith(".as.ts")
        ? inlined(Deno.readTextFileSync(path), path.endsWith("kernel.as.ts"))
        : null,
    writeFile: (_name, contents) => void (wasm = contents as Uint8Array),
  });
  if (error || !wasm) throw new Error(`Cannot compile ${folder}/kernel.as.ts:\n${stderr}`);
  return [
    "// `deno task kernels` builds this from kernel.as.ts. Do not edit it.",
    "export const KERNEL_WASM: string =",
    `  "${Buffer.from(wasm).toString("base64")}";`,
    "",
  ].join("\n");
}

for (const folder of FOLDERS) {
  const path = `${folder}/kernel_wasm.ts`;
  const source = await moduleSourceOf(folder);
  if (!Deno.args.includes("--check")) Deno.writeTextFileSync(path, source);
  else if (Deno.readTextFileSync(path) !== source) {
    console.error(`${path} is not what kernel.as.ts compiles to. Run deno task kernels`);
    Deno.exitCode = 1;
  }
}

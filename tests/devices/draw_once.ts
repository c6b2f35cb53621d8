/** Draws a scene on whatever device this process gets, and prints both. It never calls `Deno.exit`. */
import { openDevice } from "@basalt/backend";
import { HEIGHT, WIDTH } from "./props.ts";
import { drawScene } from "./scenes.ts";

await using device = await openDevice({ width: WIDTH, height: HEIGHT });
const { backend, fallbackReason } = device, { data } = await drawScene(device, "textures");
console.log(JSON.stringify({ backend, fallbackReason, data: data.toBase64() }));

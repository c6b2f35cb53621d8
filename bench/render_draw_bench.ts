/**
 * Draws the sandbox from its player's camera, and reads the picture back. It needs a WebGPU
 * adapter.
 */
import { openDevice } from "@basalt/backend";
import { openDevice as openSoftware } from "@basalt/backend/cpu";
import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { type Pixels, Viewer } from "@basalt/render";
import { sandbox } from "../examples/sandbox/game.ts";
import { presentation } from "../examples/sandbox/presentation/presentation.ts";

const GROUP = "draw the sandbox at 640x360";
const SIZE = { width: 640, height: 360 };

const game = Game.boot({
  features: [sandbox({ rapier: await loadRapier() }), presentation({ seat: 0 })],
  seed: 1,
});
game.step(120);
const devices = { basalt: await openSoftware(SIZE), "Mesa WebGPU": await openDevice(SIZE) };
const { fallbackReason } = devices["Mesa WebGPU"];
if (fallbackReason) {
  throw new Error(`Cannot compare with WebGPU: ${fallbackReason}. Install mesa-vulkan-drivers`);
}

const pictures: Pixels[] = [];
for (const [name, device] of Object.entries(devices)) {
  const viewer = new Viewer(game, device);
  const draw = (): Promise<Pixels> => {
    viewer.draw();
    return device.readPixels();
  };
  pictures.push(await draw());
  Deno.bench({
    group: GROUP,
    name,
    baseline: name === "basalt",
    warmup: 20,
    n: 40,
    fn: async () => void await draw(),
  });
}

const [{ data: ours }, { data: theirs }] = pictures;
const meanDifference = ours.reduce((sum, value, at) => sum + Math.abs(value - theirs[at]), 0) /
  ours.length;
if (meanDifference > 2) {
  throw new Error(`The two did not draw the same: bytes differ by ${meanDifference} on average`);
}

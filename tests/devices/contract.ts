/** Puts a device through what its interface promises, and notes what it did. It runs in a browser too. */
import type { GraphicsDevice, Pixels } from "@basalt/render";
import * as THREE from "@basalt/render/three";

const LETTERS: Record<string, string> = {
  "0,0,0,255": ".",
  "255,0,0,255": "r",
  "0,255,0,255": "g",
  "0,0,255,255": "b",
};

/** A small picture as rows of letters. */
function toLetters({ width, height, data }: Pixels): string[] {
  const letterAt = (at: number) => {
    const color = data.subarray(at * 4, at * 4 + 4).join();
    return LETTERS[color] ?? `(${color})`;
  };
  const row = (y: number) => Array.from({ length: width }, (_, x) => letterAt(y * width + x));
  return Array.from({ length: height }, (_, y) => row(y).join(""));
}

async function refusalOf(action: () => unknown): Promise<string> {
  try {
    await action();
    return "it was not refused";
  } catch (error) {
    return (error as Error).message;
  }
}

function filled(color: string): THREE.Scene {
  return Object.assign(new THREE.Scene(), { background: new THREE.Color(color) });
}

/** Takes a new device of 3x2 pixels, and disposes of it. */
export async function checkContract(device: GraphicsDevice): Promise<typeof EXPECTED_BEHAVIOR> {
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  const read = () => device.readPixels().then(toLetters);
  const opened = await read();

  device.resize(5, 3);
  const resized = await read();

  device.render(filled("red"), camera);
  const beforeMoreDrawing = read();
  device.render(filled("blue"), camera, { viewport: { x: 1, y: 0, width: 3, height: 1 } });
  device.render(new THREE.Scene(), camera, { viewport: { x: 4, y: 1, width: 1, height: 2 } });
  const viewports = await read();

  const lowerLeft = new THREE.PlaneGeometry().translate(-0.5, -0.5, 0);
  const overlay = filled("blue");
  overlay.add(new THREE.Mesh(lowerLeft, new THREE.MeshBasicMaterial({ color: "lime" })));
  // Long enough for a browser to show the frame and drop it.
  await new Promise((resolve) => setTimeout(resolve, 50));
  device.render(overlay, camera, { viewport: { x: 0, y: 1, width: 4, height: 2 }, clear: false });
  const overlaid = read();

  const outside = { viewport: { x: 3, y: 0, width: 3, height: 1 } };
  const refusals = [
    await refusalOf(() => device.resize(0, 3)),
    await refusalOf(() => device.resize(9, 1.5)),
    await refusalOf(() => device.resize(1e6, 3)),
    await refusalOf(() => device.render(overlay, camera, outside)),
  ];
  const sizeAfterRefusals = [device.width, device.height];

  device.render(filled("blue"), camera);
  const beforeDisposal = read();
  await Promise.all([device.dispose(), device.dispose()]);
  refusals.push(await refusalOf(() => device.render(overlay, camera)), await refusalOf(read));
  return {
    opened,
    resized,
    beforeMoreDrawing: await beforeMoreDrawing,
    viewports,
    overlaid: await overlaid,
    overlayKeptItsBackground: overlay.background !== null,
    sizeAfterRefusals,
    beforeDisposal: await beforeDisposal,
    refusals,
  };
}

/** What every device must do. */
export const EXPECTED_BEHAVIOR = {
  opened: ["...", "..."],
  resized: [".....", ".....", "....."],
  beforeMoreDrawing: ["rrrrr", "rrrrr", "rrrrr"],
  viewports: ["rbbbr", "rrrr.", "rrrr."],
  overlaid: ["rbbbr", "rrrr.", "ggrr."],
  overlayKeptItsBackground: true,
  sizeAfterRefusals: [5, 3],
  beforeDisposal: ["bbbbb", "bbbbb", "bbbbb"],
  refusals: [
    "Cannot resize a device: width must be a whole number of pixels from 1 to 8192, but is 0",
    "Cannot resize a device: height must be a whole number of pixels from 1 to 8192, but is 1.5",
    "Cannot resize a device: width must be a whole number of pixels from 1 to 8192, but is 1000000",
    "Cannot render: viewport.width must be a whole number of pixels from 1 to 2, but is 3",
    "Cannot render: the device was disposed",
    "Cannot read pixels: the device was disposed",
  ],
};

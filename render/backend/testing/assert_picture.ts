import { Game } from "@basalt/core";
import { attempt, checkOptions, refuse } from "@basalt/core/support";
import type { Pixels } from "@basalt/render";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import pixelmatch from "pixelmatch";
// @ts-types="npm:@types/pngjs@^6.0.5"
import { PNG } from "pngjs";
import { capture, type ScreenshotOptions, toPng } from "./screenshot.ts";

/** Options for {@linkcode assertPicture}. The first three say how to draw a game. */
export interface PictureOptions extends ScreenshotOptions {
  /** How far apart two colours may look and count as the same, from 0 to 1. By default 0.05. */
  readonly threshold?: number;
  /** The share of pixels that may differ, from 0 to 1. By default 0. */
  readonly tolerance?: number;
  /** Stores the picture in place of comparing. By default, whether the script was given `--update`. */
  readonly update?: boolean;
}

/**
 * Compares a game's frame, or some pixels, with a stored PNG. If they differ it writes NAME.actual.png and
 * NAME.diff.png beside that, and throws. `deno test -A -- --update` stores the pictures.
 */
export async function assertPicture(
  subject: Game | Pixels,
  file: string | URL,
  options: PictureOptions = {},
): Promise<void> {
  const action = "compare pictures";
  checkOptions(action, options, ["width", "height", "device", "threshold", "tolerance", "update"]);
  const { threshold = 0.05, tolerance = 0, update = Deno.args.includes("--update"), ...drawing } =
    options;
  for (const [name, value] of Object.entries({ threshold, tolerance })) {
    if (!(value >= 0 && value <= 1)) refuse(action, name, "from 0 to 1", value);
  }
  const path = file instanceof URL ? fileURLToPath(file) : file;
  if (!/\.png$/i.test(path)) refuse(action, "the file", "a path that ends in .png", path);
  const [actualPath, diffPath] = ["actual", "diff"].map((kind) =>
    path.replace(/png$/i, `${kind}.png`)
  );
  const actual = subject instanceof Game ? await capture(subject, drawing) : subject;
  const { width, height } = actual;
  if (actual.data?.length !== 4 * width * height) {
    refuse(action, "the subject", "a Game, or pixels", subject);
  }

  for (const old of [actualPath, diffPath]) rmSync(old, { force: true });
  if (update) return write(path, actual);
  const fail = (cause: string): never => {
    write(actualPath, actual);
    throw new Error(
      `The picture is not ${path}: ${cause}. See ${actualPath}, and if it is right, run with -- --update`,
    );
  };
  if (!existsSync(path)) fail("there is no such file");
  const stored = attempt(`read ${path}`, () => PNG.sync.read(readFileSync(path)));
  if (stored.width !== width || stored.height !== height) {
    fail(`it is ${width}x${height}, and not ${stored.width}x${stored.height}`);
  }
  const diff = { width, height, data: new Uint8Array(actual.data.length) };
  // Copied, since pixelmatch needs arrays that start on a multiple of four.
  const [one, other] = [stored, actual].map(({ data }) => new Uint8Array(data));
  const differing = pixelmatch(one, other, diff.data, width, height, {
    threshold,
    includeAA: true,
  });
  if (differing <= tolerance * width * height) return;
  write(diffPath, diff);
  fail(`${differing} of its ${width * height} pixels differ, which ${diffPath} shows in red`);
}

function write(path: string, pixels: Pixels): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, toPng(pixels));
}

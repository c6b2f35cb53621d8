import { capture } from "@basalt/backend/testing";
import type { Game, Vec3 } from "@basalt/core";
import { type ParticleEffect, Particles } from "@basalt/render/effects";
import { currentView, View } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decode } from "fast-png";

export const SMALL = { width: 320, height: 180 } as const;
const CONFIG = fileURLToPath(new URL("../../deno.json", import.meta.url));

/** How many pixels differ between the small pictures of two games. */
export function pixelsApart(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let count = 0;
  for (let at = 0; at < one.length; at += 4) {
    if ([0, 1, 2].some((channel) => one[at + channel] !== other[at + channel])) count++;
  }
  return count;
}

export async function pixelsOf(game: Game): Promise<ArrayLike<number>> {
  return (await capture(game, SMALL)).data;
}

/**
 * Takes a game that has been played and a fresh one of the same seed. Checks that a load, a restore
 * and a restart each give the picture of that state, effects aside.
 */
export async function assertPictureFollowsState(played: Game, fresh: Game): Promise<void> {
  played.world.resource(Particles).clear();
  const expected = await pixelsOf(played);
  const start = await pixelsOf(fresh);
  assert(pixelsApart(expected, start) > 100, "playing changed nothing");

  fresh.load(played.save());
  assertEquals(pixelsApart(await pixelsOf(fresh), expected), 0, "after a load");

  const snapshot = fresh.snapshot();
  fresh.step(45);
  fresh.restore(snapshot);
  assertEquals(pixelsApart(await pixelsOf(fresh), expected), 0, "after a restore");

  fresh.restart();
  assertEquals(pixelsApart(await pixelsOf(fresh), start), 0, "after a restart");
}

/** Checks that an effect has particles, and that the picture changes when all are removed. */
export async function assertParticlesShow(game: Game, effect: ParticleEffect): Promise<void> {
  const particles = game.world.resource(Particles);
  assert(particles.countOf(effect) > 0, "the effect has no particles");
  const before = await pixelsOf(game);
  particles.clear();
  assert(pixelsApart(await pixelsOf(game), before) > 20, "the particles do not show");
}

/** Checks that in any window the points are clear of the HUD, and are not lost in the distance. */
export function assertFramed(game: Game, points: readonly Vec3[]): void {
  for (const aspect of [0.45, 0.75, 1, 16 / 9, 2.4]) {
    game.world.resource(View).aspect = aspect;
    game.present();
    const view = currentView(game.world)!;
    const spots = points.map((point) => view.worldToScreen(...point)!);
    spots.forEach(({ x, y }, index) => {
      const clear = x >= 0 && x <= 1 && y > 0.079 && y < 0.851;
      assert(
        clear && view.frustum.containsPoint(...points[index]),
        `${points[index]} at ${aspect}`,
      );
    });
    const spread = (axis: "x" | "y") =>
      Math.max(...spots.map((at) => at[axis])) - Math.min(...spots.map((at) => at[axis]));
    assert(Math.max(spread("x"), spread("y")) > 0.3, `the field is tiny at ${aspect}`);
  }
}

export interface Run {
  readonly code: number;
  readonly out: string;
  readonly error: string;
}

/** An empty folder outside the project, from which to run its tasks. */
export class Folder {
  private readonly path = Deno.makeTempDirSync();

  file(name: string): string {
    return join(this.path, name);
  }

  async task(...args: string[]): Promise<Run> {
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["task", "--quiet", "--config", CONFIG, ...args],
      cwd: this.path,
      env: { INIT_CWD: this.path },
    }).output();
    const decoder = new TextDecoder();
    return { code, out: decoder.decode(stdout), error: decoder.decode(stderr) };
  }

  /** Checks that a file is a picture of that game, at the size of a screenshot. */
  async assertShows(name: string, game: Game, tick: number): Promise<void> {
    // Particles depend on the frames, so these are the long frames that lead up to a screenshot.
    while (tick - game.world.tick > 105) game.frame(15 * game.world.clock.fixedDelta);
    game.step(tick - game.world.tick);
    const { width, height, data, channels } = decode(Deno.readFileSync(this.file(name)));
    assertEquals([width, height, channels], [640, 360, 4]);
    assertEquals(pixelsApart(data, (await capture(game)).data), 0);
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.path, { recursive: true });
  }
}

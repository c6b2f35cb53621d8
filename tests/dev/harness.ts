/** Runs the commands as a user does, on temporary folders. */
import type { Game } from "@basalt/core";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../../", import.meta.url));
const DEV = ["run", "-A", "--quiet", join(ROOT, "render/dev/mod.ts")];

export const PAGE = '<!doctype html><script type="module" src="./play.ts"></script>';

export class Folder implements Disposable {
  readonly root: string = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "basalt dev " }));

  constructor(files: Record<string, string> = {}) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  path(name: string): string {
    return join(this.root, name);
  }

  read(name: string): string {
    return Deno.readTextFileSync(this.path(name));
  }

  write(name: string, text: string): void {
    Deno.mkdirSync(dirname(this.path(name)), { recursive: true });
    Deno.writeTextFileSync(this.path(name), text);
  }

  /** Saves by renaming, as many editors do. */
  edit(name: string, old: string, fresh: string): void {
    assertStringIncludes(this.read(name), old);
    this.write(`${name}~`, this.read(name).replace(old, () => fresh));
    Deno.renameSync(this.path(`${name}~`), this.path(name));
  }

  link(name: string, target: string): void {
    Deno.symlinkSync(this.path(target), this.path(name));
  }

  /** The files under a folder, in order. */
  list(name: string): string[] {
    return [...Deno.readDirSync(this.path(name))].flatMap((entry) =>
      entry.isDirectory
        ? this.list(`${name}/${entry.name}`).map((child) => `${entry.name}/${child}`)
        : [entry.name]
    ).sort();
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.root, { recursive: true });
  }
}

export interface Outcome {
  readonly code: number;
  readonly out: string;
  readonly err: string;
}

export async function deno(cwd: string, ...args: string[]): Promise<Outcome> {
  const env = { NO_COLOR: "1" };
  const decoder = new TextDecoder();
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd, env })
    .output();
  return { code, out: decoder.decode(stdout), err: decoder.decode(stderr) };
}

export async function succeeding(running: Promise<Outcome>): Promise<Outcome> {
  const outcome = await running;
  assertEquals(outcome.code, 0, outcome.out + outcome.err);
  return outcome;
}

export function dev(folder: Folder, ...args: string[]): Promise<Outcome> {
  return succeeding(deno(folder.root, ...DEV, ...args));
}

export async function assertRefused(folder: Folder, args: string[], cause: string): Promise<void> {
  const { code, err } = await deno(folder.root, ...DEV, ...args);
  assertEquals(code, 1, args.join(" "));
  assertStringIncludes(err, cause);
  assertFalse(err.includes("render/dev/"), `a stack is shown: ${err}`);
}

export interface Server extends AsyncDisposable {
  readonly url: string;
}

export async function startServer(
  folder: Folder,
  args: string[],
  env: Record<string, string> = {},
): Promise<Server> {
  const child = new Deno.Command(Deno.execPath(), {
    args: [...DEV, "serve", "--port=0", ...args],
    cwd: folder.root,
    env,
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const reader = child.stdout.getReader();
  const url = /http:\S+/.exec(new TextDecoder().decode((await reader.read()).value))?.[0];
  assert(url, "the server printed no address");
  return {
    url,
    async [Symbol.asyncDispose]() {
      child.kill();
      await reader.cancel();
      await child.status;
    },
  };
}

/** What `probe` adds to the page of a new game. */
export interface Probe {
  /** How many times the game's code has run since the page loaded. */
  runs: number;
  devices: Set<unknown>;
  game: Game;
  /** Puts the ball on a gem, and gives the score. */
  grabGem(): number;
  cameraX(): number;
  save(): { bytes: number[]; digest: string; names: string[] };
}

/** Writes a new game whose round outlasts any test, and whose page has a `probe`. */
export async function startProbedGame(folder: Folder): Promise<void> {
  await dev(folder, "new", ".");
  folder.edit("rules.ts", "ROUND_SECONDS = 30", "ROUND_SECONDS = 3000");
  folder.edit("play.tsx", "await play(", "const playing = await play(");
  const probe = `
    import { Transform, viewCamera } from "@basalt/scene";
    import { Ball, Gem, Round } from "./rules.ts";
    const probe = globalThis.probe ??= { runs: 0, devices: new Set() };
    probe.devices.add(playing.device);
    Object.defineProperty(probe, "game", { get: () => playing.game, configurable: true });
    probe.grabGem = () => {
      const { world } = playing.game, at = (tag) => world.get(world.query(tag).entities()[0], Transform);
      const { x, z } = at(Gem);
      Object.assign(at(Ball), { x, z });
      playing.game.step(2);
      return world.resource(Round).score;
    };
    probe.cameraX = () => playing.game.world.get(viewCamera(playing.game.world), Transform).x;
    probe.save = () => {
      const { game } = playing;
      game.profiler.enabled = true;
      game.step();
      const systems = game.profiler.timings().map(({ system }) => system);
      return { bytes: [...game.save()], digest: game.digest(), names: [...systems, Round.name] };
    };
    probe.runs++;`;
  folder.write("play.tsx", folder.read("play.tsx") + probe);
}

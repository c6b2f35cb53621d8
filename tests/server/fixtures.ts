import { assert } from "@std/assert";
import { fileURLToPath } from "node:url";
import { newBlocks } from "../../examples/sandbox/terrain.ts";
import { startProgram } from "../browser/program.ts";
import { newClient } from "../sandbox/online_fixtures.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const MAIN = `${ROOT}examples/sandbox/server/main.ts`;
const { tasks } = JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`));
export const permissionsOf = (task: string): string[] => tasks[task].match(/--allow-\S+/g);

export function tempFolder() {
  const path = Deno.makeTempDirSync();
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** A folder with a world of a quarter of the size, which the server and each client build far sooner. */
export function smallWorld() {
  const folder = tempFolder();
  const save = { ...newBlocks(1).toJson(), chunks: [2, 2, 2] };
  Deno.writeTextFileSync(`${folder.path}/world.json`, JSON.stringify(save));
  return folder;
}

/** Runs the server with the permissions of its task, or else an executable. */
export function runServer(args: string[], executable?: string) {
  return executable
    ? startProgram(args, executable)
    : startProgram(["run", "--no-prompt", ...permissionsOf("server"), MAIN, ...args]);
}

export async function startServer(world: string, args: string[] = [], executable?: string) {
  const program = runServer(["--world", world, "--port", "0", ...args], executable);
  const [, digest, url] = await program.says(/Serving blocks (\w+) at (\S+)\n/);
  return Object.assign(program, { digest, url });
}

/** Clients on real sockets, which run only while a test waits. */
export class Crowd {
  readonly members: ReturnType<typeof newClient>[] = [];
  readonly #closings: Promise<unknown>[] = [];

  join(url: string | (() => string), options = {}, onSocket = (_socket: WebSocket) => {}) {
    const member = newClient(() => {
      const socket = new WebSocket(typeof url === "string" ? url : url());
      this.#closings.push(new Promise((resolve) => socket.addEventListener("close", resolve)));
      onSocket(socket);
      return socket;
    }, { timeout: 120, ...options });
    this.members.push(member);
    return member;
  }

  /** Steps them all until something is so. */
  async until(isSo: () => unknown, beforeStep = () => {}) {
    const deadline = Date.now() + 120_000;
    while (!isSo()) {
      assert(Date.now() < deadline, `it never came about that ${isSo}`);
      beforeStep();
      for (const { game } of this.members) game.step();
      await new Promise((resolve) => setTimeout(resolve, 16));
    }
  }

  async [Symbol.asyncDispose]() {
    for (const { game } of this.members) game.dispose();
    await Promise.all(this.#closings);
  }
}

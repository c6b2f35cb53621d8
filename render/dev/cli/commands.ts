/** Each command loads its own modules, so that none waits for the libraries of another. */
import { UserError } from "../support/user_error.ts";
import type { Command, Option } from "./command.ts";

const webgpu: Option = { help: "Draws with WebGPU where a browser has it, else with WebGL2" };

export const COMMANDS: readonly Command[] = [
  {
    name: "new",
    operands: "DIR",
    summary: "Writes a small working game, with a headless test",
    details: "DIR is made if it is missing. No file that is there is ever replaced.",
    options: {},
    async run({ folders }) {
      const { createGame } = await import("../new/create_game.ts");
      createGame(folders[0]);
    },
  },
  {
    name: "serve",
    operands: "[DIR...]",
    summary: "Serves games to this machine, and applies edits as they run",
    details: "Each DIR holds an index.html with one module script. By default it is this folder.",
    options: {
      port: {
        value: "NUMBER",
        help: "The port, or 0 for any. By default the first free one from 8000",
      },
      open: { help: "Opens the page in a browser" },
      webgpu,
    },
    async run({ folders, options }) {
      const port = readPort(options.get("port"));
      const { serve } = await import("../serve/serve.ts");
      await serve(folders, { port, open: options.has("open"), webGpu: options.has("webgpu") });
    },
  },
  {
    name: "build",
    operands: "[DIR]",
    summary: "Writes a game as a static site, and prints its sizes",
    details: "DIR holds an index.html with one module script. By default it is this folder.",
    options: {
      out: {
        value: "FOLDER",
        help: "A new or empty folder, or an earlier build. By default DIR/dist",
      },
      webgpu,
    },
    async run({ folders, options }) {
      const { build } = await import("../build/build.ts");
      await build(folders[0], { out: options.get("out"), webGpu: options.has("webgpu") });
    },
  },
];

function readPort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UserError(
    `Cannot serve: --port is ${JSON.stringify(text)}. Give a whole number from 0 to 65535`,
  );
}

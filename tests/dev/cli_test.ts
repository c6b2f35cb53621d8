import { assertStringIncludes } from "@std/assert";
import { serve } from "../browser/site.ts";
import { assertRefused, dev, Folder, PAGE } from "./harness.ts";

Deno.test("the help names each command, and each command's help its options", async () => {
  using folder = new Folder();
  const expected = {
    "--help": ["new DIR", "serve [DIR...]", "build [DIR]"],
    "new --help": ["new DIR"],
    "serve --help": ["--port NUMBER", "--open", "--webgpu"],
    "build -h": ["--out FOLDER", "--webgpu"],
  };
  for (const [line, phrases] of Object.entries(expected)) {
    const { out } = await dev(folder, ...line.split(" "));
    for (const phrase of phrases) assertStringIncludes(out, phrase);
  }
});

Deno.test("a wrong command line is refused, with its cause", async () => {
  using folder = new Folder({ "game/index.html": PAGE });
  const causes: [string[], string][] = [
    [[], "Usage:"],
    [["sevre"], 'Cannot run "sevre": the commands are new, serve, build'],
    [["new"], "it needs a folder"],
    [["new", ""], "a folder's name is empty"],
    [["build", "a", "b"], "it takes one folder, and got 2"],
    [["build", "--port=1"], "it has no option --port"],
    [["build", "--webgpu=no"], "--webgpu takes no value"],
    [["build", "--out", "--webgpu"], "--out needs a value"],
    [["serve", "--port", "65536"], '--port is "65536"'],
    [["serve", "--port", "1e3"], '--port is "1e3"'],
    [["serve", "game", "gone"], "Cannot serve gone: there is no such folder"],
    [["serve", "game/index.html"], "it is a file"],
    [["build"], "Cannot build .: it has no index.html"],
  ];
  for (const [args, cause] of causes) await assertRefused(folder, args, cause);
});

Deno.test("a port that is in use is refused", async () => {
  using folder = new Folder({ "index.html": PAGE });
  await using other = serve(() => new Response());
  const { port } = new URL(other.url);
  await assertRefused(folder, ["serve", "--port", port], `port ${port}: it is in use`);
});

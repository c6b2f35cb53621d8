import { installAudio, loadSounds, playSound } from "@basalt/audio";
import { Game } from "@basalt/core";
import { assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { pathToFileURL } from "node:url";
import { deno, Folder, ROOT } from "../dev/harness.ts";
import { encodeFiles, FILE_HERTZ } from "./files.ts";
import { AMPLITUDE, offlineContext, Recording } from "./fixtures.ts";

Deno.test("WAV, Ogg and MP3 load from paths and from bytes", async () => {
  using folder = new Folder();
  const { wav, ogg, mp3 } = await encodeFiles();
  Deno.writeFileSync(folder.path("take #1.ogg"), ogg);
  const base = pathToFileURL(folder.path("game.ts"));
  const files = { wav, ogg: "take #1.ogg", mp3: mp3.buffer };
  assertEquals((await loadSounds(files, { base })).names, ["wav", "ogg", "mp3"]);

  const context = offlineContext(0.5);
  const progress: number[] = [];
  const onProgress = ({ loaded }: { loaded: number }) => progress.push(loaded);
  const sounds = await loadSounds(files, { base, context, onProgress });
  assertEquals(progress, [0, 1, 2, 3]);
  using game = Game.boot({ features: [installAudio({ sounds, context })] });
  for (const name of sounds.names) playSound(game.world, name, { volume: 0.5 });
  game.step();
  const heard = new Recording(await context.startRendering());
  for (const hertz of Object.values(FILE_HERTZ)) {
    assertAlmostEquals(heard.level(hertz, 0.4), AMPLITUDE / 2, 0.015);
  }
});

Deno.test("a missing or damaged file is named, with or without a decoder", async () => {
  using folder = new Folder();
  folder.write("page.ogg", "<!doctype html>");
  folder.write("empty.wav", "");
  const base = pathToFileURL(folder.path("game.ts"));
  const causes = {
    "gone.mp3": "could not be read",
    "page.ogg": "is damaged",
    "empty.wav": "is damaged",
  };
  for (const context of [undefined, offlineContext(1)]) {
    for (const [file, cause] of Object.entries(causes)) {
      const message = `Cannot load the sound "step" from "${file}": the file ${cause}`;
      await assertRejects(() => loadSounds({ step: file }, { base, context }), Error, message);
    }
  }
});

Deno.test("a headless game needs no permission", { permissions: "none" }, async () => {
  const sounds = await loadSounds({ step: "step.ogg" }, { base: import.meta.url });
  using game = Game.boot({ features: [installAudio({ sounds })] });
  playSound(game.world, "step");
  game.step();
});

Deno.test("a server that imports audio type-checks without the DOM library", async () => {
  using folder = new Folder();
  folder.write("deno.json", JSON.stringify({ links: [ROOT] }));
  folder.write("main.ts", 'import "@basalt/audio";');
  const { code, err } = await deno(folder.root, "check", "main.ts");
  assertEquals(code, 0, err);
});

Deno.test("a decoder needs a base, which Deno does not have by default", async () => {
  const load = () => loadSounds({ step: "step.ogg" }, { context: offlineContext(1) });
  await assertRejects(load, Error, "Pass { base: import.meta.url }");
});

Deno.test("a file that is shorter than its headers say is refused without a decoder", async () => {
  const { wav, ogg, mp3 } = await encodeFiles();
  const tagged = Uint8Array.from([
    ...new TextEncoder().encode("ID3"),
    4,
    0,
    0,
    0,
    0,
    0,
    2,
    0,
    0,
    ...mp3,
  ]);
  const samplesAt = String.fromCharCode(...wav.subarray(0, 100)).indexOf("data") + 8;
  const withSize = (size: number) => {
    const bytes = wav.slice();
    new DataView(bytes.buffer).setUint32(samplesAt - 4, size, true);
    return bytes;
  };
  const damaged = [
    ...[12, 30, samplesAt, 1000, -1].map((end) => wav.slice(0, end)),
    withSize(0).slice(0, samplesAt),
    ...[4, 58, 100, -1].map((end) => ogg.slice(0, end)),
    ...[3, 12].map((end) => tagged.slice(0, end)),
  ];
  for (const step of damaged) {
    const message = `"step": the file is damaged: it ends after ${step.length} bytes`;
    await assertRejects(() => loadSounds({ step }), Error, message);
  }
  // A WAV that was written to a pipe does not state its size.
  await loadSounds({ wav, ogg, tagged, piped: withSize(0xffffffff), unsized: withSize(0) });
});

import { assert, assertEquals } from "@std/assert";
import { basename } from "node:path";
import { roomOfRecording, writeCrashRecording } from "./crash_recordings.ts";

Deno.test("only the newest recordings are kept, and other files are left alone", () => {
  const folder = Deno.makeTempDirSync();
  const names = () => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  const old = (index: number, room: string) =>
    `crash-20010101T0000000${10 + index}Z-${room}.replay`;
  try {
    Deno.writeTextFileSync(`${folder}/mine.replay`, "");
    for (let index = 0; index < 30; index++) {
      Deno.writeTextFileSync(`${folder}/${old(index, index < 25 ? `r${index}` : "a")}`, "");
    }
    const newest = basename(writeCrashRecording(folder, "a", new Uint8Array(1)));
    const others = Array.from({ length: 17 }, (_, index) => old(8 + index, `r${8 + index}`));
    assertEquals(names(), [...others, old(28, "a"), old(29, "a"), newest, "mine.replay"]);
    const odd = writeCrashRecording(folder, `../${"🙂".repeat(61)}`, new Uint8Array(1));
    assert(names().includes(basename(odd)));
    assertEquals(roomOfRecording(odd), undefined);
    const room = "a_2e_ ../é🙂-1";
    assertEquals(roomOfRecording(writeCrashRecording(folder, room, new Uint8Array(1))), room);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});

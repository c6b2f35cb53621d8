import { attempt } from "../errors/checks.ts";
import { bootGame } from "./boot.ts";
import { oneLine, quote } from "./log.ts";
import type { Settings } from "./settings.ts";

/** Does `--replay`: plays a recording in a freshly booted game of a room, and throws what it throws. */
export async function replayCrash(settings: Settings, path: string, room: string): Promise<void> {
  const bytes = attempt(`read the recording ${path}`, () => Deno.readFileSync(path));
  using game = await bootGame(settings, room, false);
  // The rules may have been corrected since, so their digests need not match.
  game.replay(bytes, { check: false });
  settings.log(oneLine(`Replayed room ${quote(room)} to tick ${game.world.tick}, with no error`));
}

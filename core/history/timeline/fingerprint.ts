import type { RecordedGame } from "../replay/recorded_game.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** A cheap hash that most direct writes change. */
export function fingerprintOf({ history }: RecordedGame): string {
  return history.quickDigest();
}

/** Whether a state is small enough to take its fingerprint around every frame. */
export function isCheapToFingerprint(_snapshot: Snapshot): boolean {
  return true;
}

import { type Reader, SystemReaders } from "../../ecs/tracking/reader.ts";
import type { Tracking } from "../../ecs/tracking/tracking.ts";
import type { GameLoop } from "../game_loop.ts";
import type { SystemRecord } from "./system_record.ts";

export function readersOf(system: SystemRecord): SystemReaders {
  return system.changeReaders ??= new SystemReaders();
}

/** Drops what some systems have seen, because they will never run again. */
export function dropReaders(tracking: Tracking, systems: readonly SystemRecord[] = []): void {
  for (const { changeReaders } of systems) {
    if (changeReaders === undefined) continue;
    tracking.dropCursors(changeReaders.simulated);
    tracking.dropCursors(changeReaders.transient);
  }
}

/** The reader of the running system, if there is one. */
export function currentReader({ scheduler, clock, presentation }: GameLoop): Reader | undefined {
  const system = scheduler.current;
  if (system === undefined) return undefined;
  const isPerFrame = !clock.inFixedStep && (clock.inFrame || presentation.isRunning);
  const reader = readersOf(system)[system.transient || isPerFrame ? "transient" : "simulated"];
  reader.run = system.pass;
  reader.isInCondition = system.lastRun !== system.pass;
  return reader;
}

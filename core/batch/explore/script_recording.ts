/**
 * Writes a script as an ordinary recording. It has no digests, because fixing the bug changes them,
 * and because the state at a failure may be one that cannot be captured.
 *
 * @module
 */
import { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { ecsOf, loopOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import { InputRows } from "../../history/replay/input_rows.ts";
import { captureSent } from "../../history/replay/piece.ts";
import { NO_DIGEST, writeRecording } from "../../history/replay/recording.ts";
import { SIMULATION_REVISION } from "../../history/replay/revision.ts";
import { type NamedGame, ownTypeNames } from "../../history/replay/same_game.ts";
import { knownFieldsIn } from "../../history/save/save.ts";
import { Game } from "../../game/game.ts";
import type { SeededGame } from "./boot_with_checks.ts";
import { describeMoves } from "./describe_moves.ts";
import { runScript, type Script } from "./runs.ts";
import { buildEvent, captureEvent } from "./sent_events.ts";

export interface RecordedScript {
  readonly recording: Uint8Array;
  /** Its first inputs, as lines of text. */
  readonly inputLines: readonly string[];
}

export async function recordScript(seeded: SeededGame, script: Script): Promise<RecordedScript> {
  // The game itself may have failed to boot.
  const empty = Game.boot(seeded.module.gameOptions);
  const rows = new InputRows();
  const events: object[] = [];
  const eventTicks: number[] = [];
  let registry = new TypeRegistry();
  let typeNames: string[] = [];
  let frames = 0;
  let lastTick = 0;
  await runScript(seeded, script, ({ world }) => {
    registry = ecsOf(world).registry;
    typeNames = ownTypeNames(namedPartsOf(world), namedPartsOf(empty.world));
    // It comes before the checks, which may throw.
    loopOf(world).hooks.add("replay", {
      beforeHostCall: () => void frames++,
      beforeLatch() {
        lastTick = world.tick;
        for (const seat of loopOf(world).seats.all) rows.addPending(lastTick, seat);
        for (const event of ecsOf(world).events.inbox) {
          events.push(buildEvent(world, captureEvent(world, event)));
          eventTicks.push(lastTick);
        }
      },
    });
  });
  const { fixedDelta, maxStepsPerFrame } = loopOf(empty.world).clock;
  const sent = captureSent(registry, events);
  const recording = writeRecording({
    revision: SIMULATION_REVISION,
    fixedDelta,
    maxStepsPerFrame,
    start: { from: "seed", seed: seeded.seed },
    frames: Float64Array.from(frames > 0 ? [fixedDelta, frames] : []),
    acts: [],
    channels: rows.channels,
    input: rows.copy(),
    sent,
    sentTicks: Float64Array.from(eventTicks),
    knownFields: knownFieldsIn(registry, sent),
    digests: NO_DIGEST + NO_DIGEST,
    digestTicks: Float64Array.of(0, lastTick),
    failure: { typeNames, saveAt: script.saveAt ?? null },
  });
  return { recording, inputLines: describeMoves(script.moves, events, registry) };
}

function namedPartsOf(world: World): NamedGame {
  const { registry, stores } = ecsOf(world);
  return { registry, stores, loop: loopOf(world) };
}

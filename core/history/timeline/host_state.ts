import { HELD, PRESSED } from "../../loop/input/seat.ts";
import { PER_FRAME_SCHEDULES } from "../../loop/game_loop.ts";
import type { RecordedGame } from "../replay/recorded_game.ts";

/**
 * Reads what belongs to the host and not to a tick: the pause, and the input, sent events and time
 * scale that no step has written. Returns a function that puts it back after a seek. With
 * `addsInput`, the presses and deltas that are pending by then are kept too. After a restart, pass
 * the new `game`.
 */
export function keepHostState(
  source: RecordedGame,
): (addsInput: boolean, game?: RecordedGame) => void {
  const { events, loop: { clock, seats } } = source;
  const { paused, timeScale, isScaleSetByStep } = clock;
  const inbox = [...events.inbox];
  const pending = seats.all.map(({ actions, number, next, isWrittenByStep }) => ({
    actions,
    number,
    flags: next.flags.slice(),
    values: next.values.slice(),
    deltas: next.deltas.slice(),
    isWrittenByStep: isWrittenByStep.slice(),
  }));
  return (addsInput, { events, loop: { clock, seats } } = source) => {
    clock.paused = paused;
    if (!isScaleSetByStep) clock.timeScale = timeScale;
    clock.isScaleSetByStep = isScaleSetByStep;
    events.inbox = addsInput ? [...events.inbox, ...inbox] : inbox;
    for (const seat of seats.all) {
      const { next, actions: { name, names } } = seat;
      const old = pending.find((each) => each.actions.name === name && each.number === seat.number);
      names.forEach((action, index) => {
        const oldIndex = old?.actions.names.indexOf(action) ?? -1;
        if (old?.isWrittenByStep[oldIndex] ?? seat.isWrittenByStep[index]) return;
        const press = addsInput ? next.flags[index] & PRESSED : 0;
        next.flags[index] = (old?.flags[oldIndex] ?? 0) & (HELD | PRESSED) | press;
        next.values[index] = old?.values[oldIndex] ?? 0;
        next.deltas[index] = (old?.deltas[oldIndex] ?? 0) + (addsInput ? next.deltas[index] : 0);
        seat.isWrittenByStep[index] = 0;
      });
    }
  };
}

/** Moves presentation and the host past the events of rerun steps, which they have already seen. */
export function skipPastEvents({ events, loop: { scheduler } }: RecordedGame): void {
  const readers = [events.hostReader];
  for (const [schedule, systems] of scheduler.systems) {
    for (const { transient, reader } of systems) {
      if (transient || PER_FRAME_SCHEDULES.has(schedule)) readers.push(reader);
    }
  }
  for (const queue of events.queues.values()) {
    if (queue.batches.length === 0) continue;
    for (const reader of readers) reader.cursorFor(queue).position = queue.end;
  }
}

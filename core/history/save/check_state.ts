/**
 * Checks that the parts of a state from a file agree, so that restoring it cannot fail half way or
 * leave a world that breaks the engine's own rules.
 *
 * @module
 */
import { FIELD_KINDS } from "../../ecs/component/field.ts";
import { isTransient, MAX_ENTITIES, type Row } from "../../ecs/entity/entity.ts";
import { isRestingSlot, isTakenSlot } from "../../ecs/entity/entity_table.ts";
import { show } from "../../errors/checks.ts";
import { GameRandom } from "../../math/game_random.ts";
import { slotIndexOf } from "../snapshot/entity_state.ts";
import {
  type ComponentState,
  countEvents,
  countRows,
  type GameState,
  indexRoots,
} from "../snapshot/game_state.ts";
import { expect, malformed } from "./body.ts";
import { areDistinct, checkGraph, classOfRoot, isIndex } from "./check_graph.ts";

export function checkState(state: GameState): void {
  const { components, clock, seats } = state;
  checkGraph(state.graph);
  checkEntities(state);
  for (const component of components) checkComponent(component, state.living);
  checkLinks(state, state.parents);
  checkLinks(state, state.owners);
  checkTimers(state);
  checkRoots(state);
  expect(clock.accumulator <= state.fixedDelta, "its clock is more than a step behind");
  expect(
    [
      components.map(({ name, isClass }) => `${isClass} ${name}`),
      state.resources,
      state.queues.map(({ name }) => name),
      seats.map(({ actions, seat }) => `${seat} ${actions}`),
    ].every(areDistinct),
    "it lists something twice",
  );
  try {
    new GameRandom(0).setState(state.random);
  } catch {
    throw malformed("its random stream has an impossible state");
  }
}

function checkEntities({ slots, living }: GameState): void {
  if (slots.length > MAX_ENTITIES) {
    throw new RangeError(`it has more than ${MAX_ENTITIES} entities`);
  }
  expect(slots.every(isRestingSlot), "an entity has an impossible generation");
  checkSpans(living);
  for (let span = 0; span < living.length; span += 2) {
    for (let row = living[span]; row < living[span + 1]; row++) {
      expect(
        !isTransient(row as Row) && isTakenSlot(slots[slotIndexOf(row)]),
        "a living entity has no slot",
      );
    }
  }
  expect(slots.filter(isTakenSlot).length === countRows(living), "a slot is taken by no entity");
}

function checkSpans(spans: Int32Array): void {
  expect(
    spans.length % 2 === 0 &&
      spans.every((row, index) => row > (index === 0 ? -1 : spans[index - 1])),
    "its rows are out of order",
  );
}

/** Whether the rows from `start` up to `end` lie within one of `spans`. */
function covers(spans: Int32Array, start: number, end = start + 1): boolean {
  let low = 0;
  let high = spans.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[2 * middle + 1] <= start) low = middle + 1;
    else high = middle;
  }
  return Number.isInteger(start) && spans[2 * low] <= start && end <= spans[2 * low + 1];
}

function checkComponent(
  { name, isClass, spans, fields }: ComponentState,
  living: Int32Array,
): void {
  checkSpans(spans);
  let isOnLiving = spans.length > 0;
  for (let span = 0; span < spans.length; span += 2) {
    isOnLiving &&= covers(living, spans[span], spans[span + 1]);
  }
  expect(isOnLiving, `the component ${show(name)} is on no living entity`);
  const count = countRows(spans);
  expect(
    areDistinct(fields.map((field) => field.name)) &&
      fields.every(({ kind, values }) =>
        !isClass && values instanceof FIELD_KINDS[kind].Array && values.length === count
      ),
    `the columns of ${show(name)} do not fit its entities`,
  );
}

function checkLinks({ living, slots }: GameState, pairs: Int32Array): void {
  expect(
    pairs.length % 2 === 0 && pairs.every((row) => covers(living, row)),
    "a parent, owner or child is not alive",
  );
  if (pairs.length === 0) return;
  const above = new Int32Array(slots.length).fill(-1);
  const reachedFrom = new Int32Array(slots.length).fill(-1);
  for (let at = 0; at < pairs.length; at += 2) {
    expect(above[slotIndexOf(pairs[at])] < 0, "an entity has two parents or owners");
    above[slotIndexOf(pairs[at])] = slotIndexOf(pairs[at + 1]);
  }
  for (let first = 0; first < above.length; first++) {
    let slot = first;
    for (; slot >= 0 && reachedFrom[slot] < 0; slot = above[slot]) reachedFrom[slot] = first;
    expect(slot < 0 || reachedFrom[slot] !== first, "its parents or owners form a cycle");
  }
}

function checkTimers({ timers, components, clock }: GameState): void {
  const seen = new Set<number>();
  for (let at = 0; at < timers.length; at += 3) {
    const row = timers[at];
    const component = timers[at + 1];
    const dueTick = timers[at + 2];
    const key = row * components.length + component;
    expect(
      isIndex(component, components.length) && covers(components[component].spans, row) &&
        Math.floor(dueTick) === dueTick && dueTick > clock.tick && !seen.has(key),
      "a removeAfter timer has no component, or no time left",
    );
    seen.add(key);
  }
}

function checkRoots(state: GameState): void {
  const { graph } = state;
  const starts = indexRoots(state);
  expect(starts.end === graph.starts[1], "it has too many or too few objects");
  const expectClass = (name: string, start: number, count: number): void => {
    for (let root = start; root < start + count; root++) {
      if (classOfRoot(graph, root) !== name) {
        throw malformed(`it has something else in place of a ${show(name)}`);
      }
    }
  };
  state.components.forEach(({ name, isClass, spans }, index) =>
    expectClass(name, starts.components[index], isClass ? countRows(spans) : 0)
  );
  state.resources.forEach((name, index) => expectClass(name, starts.resources + index, 1));
  state.queues.forEach(({ name, batches }, index) =>
    expectClass(name, starts.queues[index], countEvents(batches))
  );
  for (let root = starts.sent; root < starts.end; root++) {
    expect(classOfRoot(graph, root) !== undefined, "a sent event has no class");
  }
}

import { decodeField, FIELD_KINDS } from "../../ecs/component/field.ts";
import { type Entity, formatEntity } from "../../ecs/entity/entity.ts";
import { checkOptions, checkWhole, show } from "../../errors/checks.ts";
import { shownName } from "../../ecs/registry/type_registry.ts";
import { ABSENT, describeValue, plainRoots, ValueDiffer } from "./diff_values.ts";
import { entityAt, rowOfSlot } from "./entity_state.ts";
import { listFacts, readableEvents } from "./facts.ts";
import { type GameState, indexRoots, SECTIONS } from "./game_state.ts";
import { listRows } from "./spans.ts";
import { type Snapshot, StateSnapshot } from "./snapshot.ts";

/** One place where two snapshots differ. */
export interface Difference {
  /** The entity, if it is about one. */
  readonly entity?: Entity;
  /** The name of the component, resource or event class, if it is about one. */
  readonly component?: string;
  /** The path to the value within that, such as `items[2].count`. */
  readonly field?: string;
  /** The value in the first snapshot. An object is a plain copy, and what is absent is `undefined`. */
  readonly before: unknown;
  /** The value in the second. */
  readonly after: unknown;
  /** A one-line summary, such as `Health.current of entity 3v1 "grunt": 5, then 4`. */
  readonly message: string;
}

/** Options for {@linkcode diff}. */
export interface DiffOptions {
  /** The most differences to list. By default 100. */
  readonly limit?: number;
}

/**
 * Lists where two snapshots' simulation state differs. It compares exactly what the digest covers.
 *
 * ```ts
 * import { columns, diff, Game } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const Fuel = columns("Fuel", { litres: "f64" });
 * const game = Game.boot(), car = game.world.spawn([Fuel({ litres: 40 })]);
 * const full = game.snapshot();
 * game.world.get(car, Fuel).litres = 35;
 * assertEquals(diff(full, game.snapshot())[0].message, "Fuel.litres of entity 0v1: 40, then 35");
 * ```
 */
export function diff(before: Snapshot, after: Snapshot, options: DiffOptions = {}): Difference[] {
  checkOptions("diff", options, ["limit"]);
  const { limit = 100 } = options;
  const found: Difference[] = [];
  checkWhole("diff", "limit", limit, 1);
  const [one, other] = [before, after].map((snapshot) =>
    flatten(StateSnapshot.open("diff", snapshot).state)
  );
  for (const difference of differences(one, other)) if (found.push(difference) === limit) break;
  return found;
}

/** A state as values by label, which is the form in which it is easily compared. */
interface FlatState {
  readonly entities: Map<Entity, { components: Map<string, unknown>; links: Map<string, unknown> }>;
  readonly resources: Map<string, unknown>;
  readonly events: Map<string, unknown>;
  readonly facts: Map<string, { label: string; value: unknown }>;
}

function flatten(state: GameState): FlatState {
  const roots = plainRoots(state.graph);
  const starts = indexRoots(state);
  const entities: FlatState["entities"] = new Map();
  const facts: FlatState["facts"] = new Map();
  const at = (row: number) => entities.get(entityAt(state, row))!;
  const living = new Set(listRows(state.living));
  for (const row of living) {
    entities.set(entityAt(state, row), { components: new Map(), links: new Map() });
  }

  state.components.forEach(({ name, isClass, spans, fields }, component) => {
    const kinds = fields.map((field) => ({ ...field, ...FIELD_KINDS[field.kind] }));
    listRows(spans).forEach((row, index) => {
      const value = isClass ? roots[starts.components[component] + index] : Object.fromEntries(
        kinds.map((field) => [field.name, decodeField(field, field.values[index])]),
      );
      at(row).components.set(name, value);
    });
  });
  for (const section of SECTIONS) {
    section.listEntityFacts?.(state, (row, name, value) => at(row).components.set(name, value));
  }
  for (const [role, pairs] of [["parent", state.parents], ["owner", state.owners]] as const) {
    for (let index = 0, place = 0; index < pairs.length; index += 2) {
      place = pairs[index + 1] === pairs[index - 1] ? place + 1 : 0;
      at(pairs[index]).links.set(
        `the ${role}`,
        `${formatEntity(entityAt(state, pairs[index + 1]))}, in place ${place}`,
      );
    }
  }
  for (let index = 0, place = 0, { timers } = state; index < timers.length; index += 3) {
    place = timers[index + 2] === timers[index - 1] ? place + 1 : 0;
    const name = shownName(state.components[timers[index + 1]].name);
    at(timers[index]).links.set(
      `the removeAfter of ${name}`,
      `tick ${timers[index + 2]}, in place ${place}`,
    );
  }

  const events = readableEvents(state);
  const counts = new Map<string, number>();
  for (const { key, label = key, value } of listFacts(state)) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    facts.set(`${key} ${counts.get(key)}`, {
      label,
      value: value.length === 1 ? value[0] : value.map(String).join(", "),
    });
  }
  for (const { name, ticks } of events) {
    facts.set(`ticks ${name}`, {
      label: `the ticks of the ${shownName(name)} events`,
      value: ticks.join(", "),
    });
  }
  state.slots.forEach((slot, index) => {
    const label = `the last generation in the free row ${rowOfSlot(index)}`;
    if (!living.has(rowOfSlot(index))) facts.set(label, { label, value: slot >> 2 });
  });
  return {
    entities,
    facts,
    resources: new Map(
      state.resources.map((name, index) => [name, roots[starts.resources + index]]),
    ),
    events: new Map(
      events.map((
        { name, firstRoot, ticks },
      ) => [name, roots.slice(firstRoot, firstRoot + ticks.length)]),
    ),
  };
}

function* differences(one: FlatState, other: FlatState): Generator<Difference> {
  const differ = new ValueDiffer();
  function* within(
    a: Map<string, unknown>,
    b: Map<string, unknown>,
    ownerLabel: string,
    entity?: Entity,
  ): Generator<Difference> {
    for (const [name, before, after] of pairByKey(a, b)) {
      const component = shownName(name);
      for (const [path, from, to] of differ.compare(before, after)) {
        const field = path.replace(/^\./, "");
        yield describe(component + path + ownerLabel, from, to, {
          ...entity && { entity },
          component,
          ...field && { field },
        });
      }
    }
  }

  for (const [entity, before, after] of pairByKey(one.entities, other.entities)) {
    const known = before === ABSENT ? after as Exclude<typeof after, typeof ABSENT> : before;
    const name = (known.components.get("basalt.Name") as { value?: unknown } | undefined)?.value;
    const label = `entity ${formatEntity(entity)}${name === undefined ? "" : ` ${show(name)}`}`;
    if (before === ABSENT || after === ABSENT) {
      const summary = `with ${
        [...known.components.keys()].map(shownName).join(", ") || "no components"
      }`;
      yield describe(
        label,
        before === ABSENT ? ABSENT : summary,
        after === ABSENT ? ABSENT : summary,
        { entity },
      );
      continue;
    }
    yield* within(before.components, after.components, ` of ${label}`, entity);
    for (const [link, from, to] of pairByKey(before.links, after.links)) {
      if (from !== to) yield describe(`${link} of ${label}`, from, to, { entity });
    }
  }
  yield* within(one.resources, other.resources, " (a resource)");
  yield* within(one.events, other.events, " (recent events)");
  for (const [key, { label }] of new Map([...other.facts, ...one.facts])) {
    const [from, to] = [one, other].map(({ facts }): unknown =>
      facts.has(key) ? facts.get(key)!.value : ABSENT
    );
    if (!Object.is(from, to)) yield describe(label, from, to, {});
  }
}

function* pairByKey<K, V>(
  one: Map<K, V>,
  other: Map<K, V>,
): Generator<[K, V | typeof ABSENT, V | typeof ABSENT]> {
  for (const [key, value] of one) yield [key, value, other.has(key) ? other.get(key)! : ABSENT];
  for (const [key, value] of other) if (!one.has(key)) yield [key, ABSENT, value];
}

function describe(
  place: string,
  before: unknown,
  after: unknown,
  about: Partial<Difference>,
): Difference {
  return {
    ...about,
    before: before === ABSENT ? undefined : before,
    after: after === ABSENT ? undefined : after,
    message: `${place}: ${describeValue(before)}, then ${describeValue(after)}`,
  };
}

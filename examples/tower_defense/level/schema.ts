import * as v from "valibot";
import type { Attack, CreepKind, Level, Tier, TowerKind, Wave } from "../shared/level.ts";
import { MAX_CREEPS_PER_WAVE } from "./limits.ts";

type Schema<Output> = v.GenericSchema<unknown, Output>;

function must(rule: string): (issue: v.BaseIssue<unknown>) => string {
  return (issue) => `must be ${rule}, not ${issue.received}`;
}

function between(min: number, max: number, noun = "number"): Schema<number> {
  const message = must(`a ${noun} from ${min} to ${max}`);
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
}

function whole(min: number, max: number): Schema<number> {
  return v.pipe(between(min, max, "whole number"), v.integer(must("a whole number")));
}

function listOf<Item>(item: Schema<Item>, min: number, max: number): Schema<Item[]> {
  const message = must(`a list of ${min} to ${max} items`);
  // The length comes first, so that an overlong list is refused without reading its items.
  return v.pipe(
    v.array(v.unknown(), message),
    v.minLength(min, message),
    v.maxLength(max, message),
    v.array(notList(item)),
  );
}

/** Valibot would take a list for an object, and complain of a field named "0". */
function notList<Output>(schema: Schema<Output>): Schema<Output> {
  const message = "must be an object, not a list";
  return v.pipe(v.unknown(), v.check((value) => !Array.isArray(value), message), schema);
}

function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "Object") return must("an object")(issue);
    if (issue.expected !== "never") return "is missing";
    return `is not a known field. Use ${Object.keys(entries).join(", ")}`;
  });
}

const name = v.pipe(
  v.string(must("text")),
  v.minLength(1, "must not be empty"),
  v.maxLength(40, must("at most 40 characters")),
  v.regex(/^[^\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]*$/u, "must not hold control characters"),
);

const point = fields({ x: between(-1000, 1000), z: between(-1000, 1000) });

const creepKind: Schema<CreepKind> = fields({
  name,
  health: between(1, 1_000_000),
  armor: v.optional(between(0, 1_000_000), 0),
  speed: between(0.1, 10),
  bounty: whole(0, 1_000_000),
  lives: v.optional(whole(1, 1000), 1),
});

const damage = between(0.1, 1_000_000);

const attack: Schema<Attack> = v.variant(
  "type",
  [
    fields({ type: v.literal("bolt"), damage }),
    fields({ type: v.literal("shell"), damage, radius: between(0.1, 20) }),
    fields({ type: v.literal("frost"), speedFactor: between(0.1, 1), seconds: between(0.1, 60) }),
  ],
  (issue) => must(issue.expected === "Object" ? "an object" : '"bolt", "shell" or "frost"')(issue),
);

const tier: Schema<Tier> = fields({
  cost: whole(1, 1_000_000),
  range: between(0.5, 50),
  reload: between(0.1, 60),
  attack: notList(attack),
});

const towerKind: Schema<TowerKind> = fields({ name, tiers: listOf(tier, 1, 8) });

const group = fields({
  creep: name,
  count: whole(1, MAX_CREEPS_PER_WAVE),
  interval: between(0.05, 60),
});

const wave: Schema<Wave> = fields({
  delay: between(0, 600),
  toughness: v.optional(between(0.1, 1000), 1),
  groups: listOf(group, 1, 16),
});

/** The shape of a level and the range of each field. Its messages follow the field's name. */
export const levelSchema: Schema<Level> = notList(fields({
  name,
  gold: whole(0, 1_000_000),
  lives: whole(1, 1000),
  path: listOf(point, 2, 64),
  spots: listOf(point, 1, 32),
  creeps: listOf(creepKind, 1, 16),
  towers: listOf(towerKind, 1, 16),
  waves: listOf(wave, 1, 100),
}));

import * as v from "valibot";
import {
  type Attack,
  type CreepKind,
  distance,
  findKind,
  type Level,
  type Tier,
  type TowerKind,
  type Wave,
} from "./level.ts";

/** The limits that no single field states. Together they bound the work that a level can ask for. */
export const MAX_LEVEL_BYTES = 256 * 1024;
const MAX_CREEPS_PER_WAVE = 200;
const MAX_GAME_SECONDS = 2 * 60 * 60;
const MIN_LEG_METRES = 0.1;

/** A level that cannot be played. The message may quote the file, so escape it before printing. */
export class LevelError extends Error {
  override readonly name = "LevelError";
}

/** Reads the bytes of a level file: JSON in UTF-8, with or without a byte-order mark. */
export function parseLevel(bytes: Uint8Array): Level {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    const problem = cause instanceof SyntaxError
      ? `it is not JSON: ${cause.message}`
      : "it is not UTF-8 text. Save it as UTF-8";
    throw new LevelError(problem, { cause });
  }
  return checkLevel(value);
}

/** Gives a playable level with its defaults filled in, or throws a `LevelError` naming the field. */
export function checkLevel(value: unknown): Level {
  const { success, output, issues } = v.safeParse(levelSchema, value);
  if (!success) {
    // A misspelt field is also a missing one, and the misspelling is more useful to report.
    const issue = issues.find(({ expected }) => expected === "never") ?? issues[0];
    throw new LevelError(`${fieldOf(issue)} ${issue.message}`);
  }
  crossCheck(output);
  return output;
}

/** Such as `waves[2].groups[0].count`. */
function fieldOf({ path }: v.BaseIssue<unknown>): string {
  if (path === undefined) return "the level";
  return path.map(({ key }) => typeof key === "number" ? `[${key}]` : `.${key}`).join("").slice(1);
}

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
const levelSchema: Schema<Level> = notList(fields({
  name,
  gold: whole(0, 1_000_000),
  lives: whole(1, 1000),
  path: listOf(point, 2, 64),
  spots: listOf(point, 1, 32),
  creeps: listOf(creepKind, 1, 16),
  towers: listOf(towerKind, 1, 16),
  waves: listOf(wave, 1, 100),
}));

/** Checks what only several fields together can get wrong. */
function crossCheck(level: Level): void {
  checkNames(level, "creeps");
  checkNames(level, "towers");
  checkPath(level);
  checkGroups(level);
  checkDuration(level);
}

function checkNames(level: Level, field: "creeps" | "towers"): void {
  const names = level[field].map(({ name }) => name);
  names.forEach((name, index) => {
    if (names.indexOf(name) === index) return;
    throw new LevelError(`${field}[${index}].name repeats "${name}"`);
  });
}

function checkPath(level: Level): void {
  const leg = legLengths(level).findIndex((metres) => metres < MIN_LEG_METRES);
  if (leg < 0) return;
  throw new LevelError(`path[${leg + 1}] must be at least ${MIN_LEG_METRES} from path[${leg}]`);
}

function checkGroups({ waves, creeps }: Level): void {
  waves.forEach(({ groups }, wave) => {
    let total = 0;
    groups.forEach(({ creep, count }, group) => {
      const field = `waves[${wave}].groups[${group}]`;
      if (!findKind(creeps, creep)) {
        const known = creeps.map(({ name }) => name).join(", ");
        throw new LevelError(`${field}.creep is "${creep}", which is not in creeps. Use ${known}`);
      }
      total += count;
      if (total > MAX_CREEPS_PER_WAVE) {
        throw new LevelError(`${field}.count takes its wave past ${MAX_CREEPS_PER_WAVE} creeps`);
      }
    });
  });
}

/** Assumes the worst: each wave's slowest creep starts last, and is chilled all the way. */
function checkDuration(level: Level): void {
  const metres = legLengths(level).reduce((sum, leg) => sum + leg);
  const chill = Math.min(
    ...level.towers.flatMap(({ tiers }) => tiers)
      .map(({ attack }) => attack.type === "frost" ? attack.speedFactor : 1),
  );
  let seconds = 0;
  level.waves.forEach(({ delay, groups }, wave) => {
    const slowest = Math.min(...groups.map(({ creep }) => findKind(level.creeps, creep)!.speed));
    const spawning = groups.reduce((sum, { count, interval }) => sum + count * interval, 0);
    seconds += delay + spawning + metres / (slowest * chill);
    if (seconds <= MAX_GAME_SECONDS) return;
    throw new LevelError(
      `waves[${wave}] could end ${Math.ceil(seconds)} seconds into the game, past the limit of ` +
        `${MAX_GAME_SECONDS}. Use fewer waves, faster creeps or a shorter path`,
    );
  });
}

function legLengths({ path }: Level): number[] {
  return path.slice(1).map((point, leg) => distance(path[leg], point));
}

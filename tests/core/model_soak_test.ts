/** Random changes, made both to a real world and to a naive model, must leave them the same. */
import { assertEquals } from "@std/assert";
import {
  columns,
  type ComponentType,
  despawnAfter,
  type Entity,
  Game,
  type Part,
  prefab,
  rowOf,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import * as fc from "fast-check";
import {
  type Changeable,
  type Kind,
  KINDS,
  type Links,
  Model,
  OBSERVED,
  type Observer,
  type Piece,
  type Thing,
} from "./model.ts";

class Health {
  constructor(readonly value: number) {}
}
const Fuel = columns("Fuel", { value: "i32" });
const Heavy = tag("Heavy");
const Crate = prefab("Crate", Fuel, Heavy);
const TYPES: Record<Kind, ComponentType> = {
  Health,
  Fuel,
  Heavy,
  Enemy: tag("Enemy"),
  Glow: tag("Glow", { transient: true }),
  Crate,
};

function partOf({ kind, value }: Piece): Part {
  if (kind === "Health") return new Health(value);
  return kind === "Fuel" ? Fuel({ value }) : kind === "Crate" ? Crate({ value }) : TYPES[kind];
}

function numberIn(component: unknown): number {
  return component === true ? 0 : (component as Health).value;
}

function changeable(world: World): Changeable<Entity> {
  return {
    spawn: (pieces, links) => world.spawn(pieces.map(partOf), links),
    spawnMany: (count, pieces, links) => world.spawnMany(count, () => pieces.map(partOf), links),
    despawn: (entity) => world.despawn(entity),
    despawnAfter: (entity, steps) => world.add(entity, despawnAfter(steps / 60)),
    add: (entity, pieces, steps) =>
      world.add(entity, pieces.map(partOf), { removeAfter: steps && steps / 60 }),
    remove: (entity, kind) => world.remove(entity, TYPES[kind]),
    setParent: (child, parent) => world.setParent(child, parent),
  };
}

// Entities are picked by their place in the list of all that were ever spawned, dead ones too.
const pick = fc.nat(60);
const kind = fc.constantFrom(...KINDS);
const steps = fc.nat(3);
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const pieces = fc.array(fc.record({ kind, value: fc.nat(99) }), { maxLength: 3 });
const links = fc.record({
  parent: maybe(pick),
  ownedBy: fc.oneof(fc.constant(undefined), maybe(pick)),
  transient: fc.constantFrom(false, false, false, true),
});
const does = <const N extends string>(name: N) => fc.constant(name);

const change = fc.oneof(
  fc.record({ does: does("spawn"), pieces, links }),
  fc.record({ does: does("spawnMany"), count: fc.nat(5), pieces, links }),
  fc.record({ does: does("despawn"), pick }),
  fc.record({ does: does("despawnAfter"), pick, steps }),
  fc.record({ does: does("add"), pick, pieces, steps: maybe(steps) }),
  fc.record({ does: does("remove"), pick, kind }),
  fc.record({ does: does("setParent"), pick, parent: fc.option(pick, { nil: undefined }) }),
);
type Change = typeof change extends fc.Arbitrary<infer T> ? T : never;

/** An observer's answer to a call. It acts on the observed entity if `onSelf`. */
const reaction = fc.record({
  hook: fc.constantFrom("onAdd", "onRemove"),
  kind: fc.constantFrom(...OBSERVED),
  onSelf: fc.boolean(),
  change,
});
type Reaction = typeof reaction extends fc.Arbitrary<infer T> ? T : never;

const batch = fc.record({
  from: fc.constantFrom("host", "each", "system", "system"),
  changes: fc.array(change, { maxLength: 10 }),
});

/** Plays changes and reactions on either world, and logs what it can see of them. */
class Player<E> {
  readonly entities: E[] = [];
  log: string[] = [];
  /** How many more reactions may run, since some would set each other off for ever. */
  patience = 0;

  constructor(
    readonly world: Changeable<E>,
    readonly reactions: readonly Reaction[],
    readonly rowOf: (entity: E) => number,
  ) {}

  readonly observe: Observer<E> = (hook, kind, entity, value) => {
    this.log.push(`${hook} ${kind} ${value} of row ${this.rowOf(entity)}`);
    for (const reaction of this.reactions) {
      if (reaction.hook !== hook || reaction.kind !== kind || this.patience-- <= 0) continue;
      this.play(reaction.change, reaction.onSelf ? entity : undefined);
    }
  };

  play(change: Change, self?: E): void {
    const { world, entities } = this;
    const at = (pick: number | undefined) =>
      pick === undefined ? undefined : entities[entities.length - 1 - pick % entities.length];
    const linksOf = ({ parent, ownedBy, transient }: Links<number>): Links<E> => ({
      parent: self ?? at(parent),
      ownedBy: at(ownedBy),
      transient,
    });
    this.attempt(() => {
      if (change.does === "spawn") {
        return entities.push(world.spawn(change.pieces, linksOf(change.links)));
      }
      if (change.does === "spawnMany") {
        return entities.push(
          ...world.spawnMany(change.count, change.pieces, linksOf(change.links)),
        );
      }
      const target = self ?? at(change.pick)!;
      if (change.does === "despawn") world.despawn(target);
      else if (change.does === "despawnAfter") world.despawnAfter(target, change.steps);
      else if (change.does === "add") world.add(target, change.pieces, change.steps);
      else if (change.does === "remove") world.remove(target, change.kind);
      else world.setParent(target, at(change.parent));
    });
  }

  /** Logs the refusals that the model expects too. Any other error fails the test. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      const refusal = /cycle|transient/.exec(String(error));
      if (!refusal) throw error;
      this.log.push(`refused: ${refusal[0]}`);
    }
  }
}

interface Filter {
  readonly wanted: readonly Kind[];
  readonly shunned: readonly Kind[];
}

function valueOf(thing: Thing, kind: Kind): number | undefined {
  const { components } = thing;
  return kind === "Crate" && components.has(kind) ? components.get("Fuel") : components.get(kind);
}

/** What a query gives by each of its routes, as text, which compares quickly. */
function realQuery(world: World, { wanted, shunned }: Filter): string[] {
  const typesOf = (kinds: readonly Kind[]) => kinds.map((kind) => TYPES[kind]);
  const query = world.query(...typesOf(wanted)).without(...typesOf(shunned));
  const spans: number[] = [];
  const visits: number[] = [];
  query.spans((start, end) => spans.push(start, end));
  query.each((entity, ...values) => visits.push(rowOf(entity), ...values.map(numberIn)));
  return [query.count(), query.rows(), spans, visits].map(String);
}

function modelQuery(model: Model, { wanted, shunned }: Filter, inStep: boolean): string[] {
  const has = (thing: Thing) => (kind: Kind) =>
    thing.components.has(kind) && !(inStep && kind === "Glow");
  const things = model.present().filter((thing) =>
    !(inStep && thing.transient) && wanted.every(has(thing)) && !shunned.some(has(thing))
  );
  const rows = things.map(({ row }) => row);
  const spans: number[] = [];
  const visits: unknown[] = [];
  rows.forEach((row, index) => {
    if (rows[index - 1] !== row - 1) spans.push(row);
    if (rows[index + 1] !== row + 1) spans.push(row + 1);
    visits.push(row, ...wanted.map((kind) => valueOf(things[index], kind)));
  });
  return [rows.length, rows, spans, visits].map(String);
}

function realEntity(world: World, entity: Entity, inStep: boolean): unknown[] {
  const row = (other: Entity | undefined) => other && rowOf(other);
  const kinds = KINDS.filter((kind) => world.has(entity, TYPES[kind]));
  return [
    rowOf(entity),
    world.isAlive(entity),
    kinds.filter((kind) => !(inStep && kind === "Glow"))
      .map((kind) => `${kind} ${numberIn(world.get(entity, TYPES[kind]))}`),
    row(world.parentOf(entity)),
    row(world.ownerOf(entity)),
    world.childrenOf(entity).map(row),
  ];
}

function modelEntity(thing: Thing, inStep: boolean): unknown[] {
  return [
    thing.row,
    thing.alive,
    KINDS.filter((kind) => thing.components.has(kind) && !(inStep && kind === "Glow"))
      .map((kind) => `${kind} ${valueOf(thing, kind)}`),
    thing.parent?.row,
    thing.owner?.row,
    thing.children.filter((child) => !(inStep && child.transient)).map(({ row }) => row),
  ];
}

/** Checks the property in worlds whose first rows are taken, so that new ones cross a boundary. */
async function check(filler: number, transientFiller: number, numRuns: number): Promise<void> {
  const kinds = fc.uniqueArray(kind, { maxLength: 2 });
  const property = fc.property(
    fc.array(batch, { minLength: 1, maxLength: 12, size: "max" }),
    fc.array(reaction, { maxLength: 4 }),
    fc.array(fc.record({ wanted: kinds, shunned: kinds }), { minLength: 1, maxLength: 3 }),
    (batches, reactions, filters) => {
      let system = () => {};
      const game = Game.boot({
        features: [(game) => {
          game.addSystem(Schedules.fixedUpdate, () => system());
          for (const kind of OBSERVED) {
            game.observe(TYPES[kind], {
              onAdd: (_, entity, value) => real.observe("onAdd", kind, entity, numberIn(value)),
              onRemove: (_, entity, value) =>
                real.observe("onRemove", kind, entity, numberIn(value)),
            });
          }
        }],
      });
      const { world } = game;
      const model: Model = new Model((...call) => naive.observe(...call));
      const real: Player<Entity> = new Player(changeable(world), reactions, rowOf);
      const naive: Player<Thing> = new Player(model, reactions, (thing) => thing.row);

      function fill<E>({ world, entities }: Player<E>): void {
        const heavy = [{ kind: "Heavy", value: 0 }] as const;
        const early = world.spawnMany(filler, heavy, {});
        world.spawnMany(transientFiller, heavy, { transient: true });
        entities.push(early[0], ...early.slice(1).slice(-4));
      }
      fill(real);
      fill(naive);

      const realView = (inStep: boolean) => ({
        entities: real.entities.map((entity) => realEntity(world, entity, inStep)),
        queries: filters.map((filter) => realQuery(world, filter)),
      });
      const modelView = (inStep: boolean) => ({
        entities: naive.entities.map((thing) => modelEntity(thing, inStep)),
        queries: filters.map((filter) => modelQuery(model, filter, inStep)),
      });

      for (const { from, changes } of batches) {
        // Looking before the changes apply checks that they are deferred.
        let realBefore: unknown;
        let modelBefore: unknown;
        const playReal = () => {
          for (const change of changes) real.play(change);
          realBefore = realView(from === "system");
        };
        const playModel = () => {
          for (const change of changes) naive.play(change);
          modelBefore = modelView(from === "system");
        };
        real.patience = naive.patience = 20;
        if (from === "system") {
          system = playReal;
          real.attempt(() => game.step());
          naive.attempt(() => model.step(playModel));
        } else if (from === "each" && model.present().length > 0) {
          real.attempt(() => world.query().eachUntil(() => (playReal(), true)));
          naive.attempt(() => model.batch(playModel));
        } else {
          playReal();
          playModel();
        }
        assertEquals(real.log.splice(0), naive.log.splice(0));
        assertEquals(realBefore, modelBefore);
        assertEquals(realView(false), modelView(false));
      }
      assertEquals(new Set(real.entities).size, real.entities.length, "a handle was given twice");
    },
  );
  await fc.assert(property, { seed: filler, numRuns });
}

Deno.test("a small world matches the model", () => check(2, 0, 400));

Deno.test("it matches across a bitset's word", () => check(28, 30, 200));

Deno.test("it matches across a block of rows", () => check(1020, 1022, 60));

Deno.test("it matches across the rows that are kept for transient entities", () =>
  check(7164, 1022, 20));

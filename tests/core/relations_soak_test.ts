import {
  type Entity,
  Game,
  type GameBuilder,
  GameRandom,
  isTransient,
  type Relation,
  relation,
  Schedules,
  type Snapshot,
  type World,
} from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { type ModelPair, RelationsModel } from "./relations_model.ts";

const Many = relation("Many");
const RELATIONS = [
  Many,
  relation("One", { exclusive: true }),
  relation("ManyDespawning", { onTargetDespawn: "despawn" }),
  relation("OneDespawning", { exclusive: true, onTargetDespawn: "despawn" }),
  relation("TransientMany", { transient: true }),
];

const keyOf = ({ type, source, target }: ModelPair) => `${type.name} ${source} ${target}`;

/** A game and a model that get the same random changes. */
class Trial {
  readonly game: Game;
  readonly world: World;
  readonly model = new RelationsModel();
  readonly random: GameRandom;
  /** The pairs that the observers have been told exist. */
  observed = new Set<string>();
  #batchSize = 0;
  #handles: Entity[] = [];

  constructor(seed: number, readonly isObserved: boolean) {
    this.random = new GameRandom(seed);
    this.game = Game.boot({ features: [(game) => this.#install(game)] });
    this.world = this.game.world;
  }

  /** Makes one change directly, or several in a system. */
  change(): void {
    if (this.random.chance(0.4)) this.#changeOnce();
    else {
      this.#batchSize = 1 + Math.floor(this.random.range(0, 10));
      this.game.step();
    }
    this.model.endBatch();
    // A few stale handles stay in use.
    this.#handles = [...this.model.living(), ...this.#handles.slice(-2)];
  }

  noteRestored(saved: RelationsModel, isRelated: boolean): void {
    this.model.restore(saved, isRelated);
    this.observed = new Set(this.model.pairs.map(keyOf));
    this.#handles = this.model.living();
  }

  check(): void {
    const { world, model } = this;
    const living = model.living();
    assertEquals(world.query().entities(), living);
    for (const type of RELATIONS) {
      const sources = living.filter((entity) => model.targetsOf(entity, type).length > 0);
      assertEquals(world.query(type).entities(), sources);
      for (const entity of this.#handles) this.#checkEntity(entity, type);
    }
    if (this.isObserved) assertEquals([...this.observed].sort(), model.pairs.map(keyOf).sort());
  }

  #checkEntity(entity: Entity, type: Relation): void {
    const { world, model } = this;
    const targets = model.targetsOf(entity, type);
    const found = [world.targetsOf(entity, type), world.sourcesOf(entity, type)];
    assertEquals(found.join(";"), [targets, model.sourcesOf(entity, type)].join(";"));
    assert(world.targetOf(entity, type) === targets[0]);
    for (const other of this.#handles) {
      assert(world.has(entity, type(other)) === targets.includes(other));
    }
  }

  #install(game: GameBuilder): void {
    game.addSystem(Schedules.fixedUpdate, () => {
      for (; this.#batchSize > 0; this.#batchSize--) this.#changeOnce();
    }, { name: "change" });
    for (const type of this.isObserved ? RELATIONS : []) {
      game.observe(type, {
        onAdd: (world, source, target) => {
          const key = keyOf({ type, source, target });
          assert(world.has(source, type(target)) && !this.observed.has(key));
          this.observed.add(key);
        },
        onRemove: (world, source, target) => {
          assert(world.has(source, type(target)));
          assert(this.observed.delete(keyOf({ type, source, target })));
        },
      });
    }
  }

  #changeOnce(): void {
    const { world, model, random } = this;
    const roll = random.next();
    if (this.#handles.length < 4 || roll < 0.2) return this.#spawn();
    const entity = random.pick(this.#handles);
    // A change to an entity is dropped from the moment that its despawn is requested.
    const isAlive = world.isAlive(entity);
    if (roll < 0.75) {
      const pairs = this.#somePairs(isTransient(entity));
      world.add(entity, pairs);
      if (isAlive) { for (const { type, target } of pairs) model.add(entity, type, target); }
    } else if (roll < 0.92 && this.#handles.length < 40) {
      const type = random.pick(RELATIONS);
      const target = random.pick([undefined, entity, ...model.targetsOf(entity, type)]);
      world.remove(entity, target === undefined ? type : type(target));
      if (isAlive) model.remove(entity, type, target);
    } else {
      world.despawn(entity);
      model.despawn(entity);
    }
  }

  #spawn(): void {
    const { random } = this;
    const transient = random.chance(0.2);
    const parents = this.#handles.filter((entity) => transient || !isTransient(entity));
    const parent = parents.length > 0 && random.chance(0.15) ? random.pick(parents) : undefined;
    const pairs = this.#somePairs(transient);
    const entity = this.world.spawn(pairs, { transient, parent });
    this.model.spawn(entity, parent);
    for (const { type, target } of pairs) this.model.add(entity, type, target);
    this.#handles.push(entity);
  }

  #somePairs(isFromTransient: boolean) {
    const { random } = this;
    return Array.from({ length: random.pick([0, 1, 1, 2, 4]) }).flatMap(() => {
      const usual = RELATIONS.filter((type) => type.onTargetDespawn === "remove");
      const type = random.pick(random.chance(0.2) ? RELATIONS : usual);
      const allowsTransient = isFromTransient || type.name.startsWith("Transient");
      const targets = this.#handles.filter((entity) => allowsTransient || !isTransient(entity));
      return targets.length === 0 ? [] : [type(random.pick(targets))];
    });
  }
}

Deno.test("relations agree with a list of pairs, through random changes, rewinds and loads", () => {
  let mostPairs = 0;
  for (let seed = 0; seed < 30; seed++) {
    const trial = new Trial(seed, seed % 2 === 0);
    const { game, model, random } = trial;
    let saved: { snapshot: Snapshot; digest: string; model: RelationsModel } | undefined;
    for (let round = 0; round < 200; round++) {
      trial.change();
      if (random.chance(0.1)) {
        saved = { snapshot: game.snapshot(), digest: game.digest(), model: model.copy() };
      } else if (saved && random.chance(0.06)) {
        game.rewind(saved.snapshot);
        trial.noteRestored(saved.model, true);
        assertEquals(game.digest(), saved.digest);
      } else if (random.chance(0.02)) {
        game.load(game.save());
        trial.noteRestored(model.copy(), false);
        saved = undefined;
      }
      trial.check();
      mostPairs = Math.max(mostPairs, model.pairs.length);
    }
  }
  assert(mostPairs > 100, `there were never more than ${mostPairs} pairs`);
});

Deno.test("a million pairs among a thousand entities are added, saved and removed", () => {
  const game = Game.boot();
  const { world } = game;
  const everyone = world.spawnMany(1000, () => []);
  const pairs = world.random.shuffle([...everyone]).map((target) => Many(target));
  for (const source of everyone) world.add(source, pairs);
  game.load(game.save());
  const [leaving, staying] = [0, 1].map((half) => everyone.filter((_, at) => at % 2 === half));
  for (const entity of leaving) world.despawn(entity);
  for (const entity of staying) {
    assertEquals([world.targetsOf(entity, Many), world.sourcesOf(entity, Many)], [
      staying,
      staying,
    ]);
  }
});

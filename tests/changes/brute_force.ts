/**
 * Checks `changed`, `added` and `removed` against a model that copies the whole world after every
 * operation. A second game makes the same operations, but is loaded from its own save, restored or
 * rewound all the time, and must give the same answers and digests.
 *
 * @module
 */
import {
  columns,
  type ComponentType,
  type Entity,
  every,
  Game,
  type GameBuilder,
  GameRandom,
  prefab,
  relation,
  rowOf,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { assertEquals } from "@std/assert";

const Spot = columns("Spot", { x: "f64", y: "f32" });
const Fuel = columns("Fuel", { litres: "u8", isLit: "bool" });
const Lamp = prefab("Lamp", Spot, Fuel);
const Lit = tag("Lit");
const Likes = relation("Likes");
const KINDS = [{ name: "cloth" }, { name: "leather" }];

class Bag {
  coins = 0;
  kind = KINDS[0];
  label: string | undefined = undefined;
}

const TYPES: readonly ComponentType[] = [Spot, Fuel, Lamp, Lit, Likes, Bag];
const NUMBERS = [0, -0, 1, NaN];
const READERS = ["always", "rarely", "when there is news", "each frame"] as const;

type Answers = Record<"added" | "changed" | "removed", readonly Entity[]>;
type Values = Map<Entity, string>;

function valuesOf(world: World, type: ComponentType): Values {
  const show = (entity: Entity): unknown =>
    type === Likes ? world.targetsOf(entity, Likes) : world.get(entity, type);
  return new Map(world.query(type).entities().map((one) => [one, JSON.stringify(show(one))]));
}

/** What one reader should be told about one type. */
class Model {
  seen: Values | undefined;
  hasAsked = false;
  readonly lost = new Set<Entity>();
  readonly marked = new Set<Entity>();

  answer(now: Values): Answers {
    const isNew = (entity: Entity) => !this.seen?.has(entity) || this.lost.has(entity);
    const hasChanged = (entity: Entity) =>
      isNew(entity) || this.marked.has(entity) || this.seen!.get(entity) !== now.get(entity);
    return {
      added: [...now.keys()].filter(isNew),
      changed: [...now.keys()].filter(hasChanged),
      removed: this.hasAsked ? [...this.lost].sort((a, b) => rowOf(a) - rowOf(b) || a - b) : [],
    };
  }

  see(now: Values): void {
    this.seen = now;
    this.hasAsked = true;
    this.lost.clear();
    this.marked.clear();
  }
}

function ask(world: World, type: ComponentType): Answers {
  return {
    added: world.query().added(type).entities(),
    changed: world.query().changed(type).entities(),
    removed: world.removed(type),
  };
}

function boot(onAnswers: (reader: string, answers: Answers[]) => void): Game {
  function install(game: GameBuilder): void {
    game.register({ Bag, Likes }).track(...TYPES);
    const conditions = {
      always: [],
      rarely: [every(0.1)],
      // It asks in every step, but most of its answers do not count as seen.
      "when there is news": [(world: World) => {
        for (const type of TYPES) world.query().changed(type).added(type).count();
        return world.tick % 4 === 0;
      }],
      "each frame": [],
    };
    for (const name of READERS) {
      game.addSystem(
        name === "each frame" ? Schedules.update : Schedules.fixedUpdate,
        (world) => onAnswers(name, TYPES.map((type) => ask(world, type))),
        { name, runIf: conditions[name] },
      );
    }
  }
  return Game.boot({ features: [install] });
}

/** Returns the entity and the types that it marked as changed, if it did. */
function operate(world: World, random: GameRandom): [Entity, ComponentType[]] | undefined {
  const all = world.query().entities();
  const part = () => random.pick([Spot({ x: random.pick(NUMBERS) }), Fuel, Lamp, Lit, new Bag()]);
  if (all.length < 4 || random.chance(0.1)) return void world.spawn([part(), part()]);
  const entity = random.pick(all.slice(-12));
  const bag = world.tryGet(entity, Bag) ?? new Bag();
  const operations = [
    () => world.despawn(entity),
    () => world.add(entity, part()),
    () => world.add(entity, Likes(random.pick(all.slice(-3)))),
    () => world.remove(entity, random.pick(TYPES)),
    () => world.has(entity, Spot) && (world.columns(Spot).x[rowOf(entity)] = random.pick(NUMBERS)),
    () => world.has(entity, Spot) && (world.get(entity, Spot).y = random.pick(NUMBERS)),
    () => world.has(entity, Fuel) && (world.get(entity, Fuel).isLit = random.chance(0.5)),
    () => bag.coins = random.pick(NUMBERS),
    () => bag.kind = random.pick(KINDS),
    () => bag.label = random.pick([undefined, "mine"]),
  ];
  if (random.chance(0.92)) return void random.pick(operations)();
  const marks = random.pick<ComponentType[]>([[Spot, Lamp], [Lamp, Spot, Fuel], [Lit], [Bag]]);
  world.markChanged(entity, marks[0]);
  return world.has(entity, marks[0]) ? [entity, marks] : undefined;
}

function interrupt(game: Game, random: GameRandom, makeGame: () => Game): Game {
  const way = random.pick(["load", "fresh", "restore", "rewind", "none"] as const);
  if (way === "none") return game;
  const save = game.save();
  const snapshot = game.snapshot();
  if (way === "fresh") game = makeGame();
  for (let count = 0; count < 10; count++) operate(game.world, random);
  game.step(random.pick([0, 1, 7]));
  if (way === "load" || way === "fresh") game.load(save);
  else game[way](snapshot);
  return game;
}

/** Plays one seed, and returns how many entities were reported. `crowd` entities start in it. */
export function checkAgainstBruteForce(seed: number, ticks: number, crowd: number): number {
  const models = new Map(READERS.map((name) => [name as string, TYPES.map(() => new Model())]));
  let reported = 0;
  let expected: unknown[] = [];
  let actual: unknown[] = [];
  const plain: Game = boot((reader, answers) => {
    models.get(reader)!.forEach((model, index) => {
      const now = valuesOf(plain.world, TYPES[index]);
      const where = `seed ${seed}, tick ${plain.world.tick}, ${reader}, ${TYPES[index].name}`;
      assertEquals(answers[index], model.answer(now), where);
      model.see(now);
      if (plain.world.tick > 6) reported += Object.values(answers[index]).flat().length;
    });
    if (reader !== "each frame") expected.push(answers);
  });
  const makeTwin = () => boot((reader, answers) => reader !== "each frame" && actual.push(answers));
  let twin = makeTwin();
  for (const { world } of [plain, twin]) {
    world.spawnMany(crowd, (index) => [index % 97 === 50 ? Lit : Lamp]);
  }
  const [forPlain, forTwin] = [new GameRandom(seed), new GameRandom(seed)];
  const forInterruptions = new GameRandom(`interruptions ${seed}`);

  for (let tick = 0; tick < ticks; tick++) {
    for (let count = 0; count < 8; count++) {
      const before = TYPES.map((type) => plain.world.query(type).entities());
      const [marked, markedTypes] = operate(plain.world, forPlain) ?? [];
      operate(twin.world, forTwin);
      TYPES.forEach((type, index) => {
        const lost = before[index].filter((entity) => !plain.world.has(entity, type));
        for (const model of [...models.values()].map((byType) => byType[index])) {
          for (const entity of lost) model.lost.add(entity);
          if (markedTypes?.includes(type)) model.marked.add(marked!);
        }
      });
      if (count === 4) twin = interrupt(twin, forInterruptions, makeTwin);
    }
    assertEquals(twin.digest(), plain.digest(), `seed ${seed}, before tick ${tick + 1}`);
    expected = [];
    actual = [];
    // This reader's condition asks in the first step, before the system has run.
    for (const model of tick === 0 ? models.get("when there is news")! : []) {
      model.hasAsked = true;
      model.lost.clear();
    }
    plain.step();
    twin.step();
    assertEquals(actual, expected, `seed ${seed}, tick ${tick + 1}`);
  }
  return reported;
}

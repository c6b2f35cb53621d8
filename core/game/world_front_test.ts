import { assert, assertEquals, assertNotEquals, assertStrictEquals } from "@std/assert";
import {
  boot,
  Drift,
  emptyWorld,
  Enemy,
  Health,
  testRefusals,
  typed,
  wrong,
} from "../fixtures_test.ts";
import {
  despawnAfter,
  type Entity,
  Game,
  type GameBuilder,
  rowOf,
  Schedules,
  type World,
} from "../mod.ts";

Deno.test("get gives the stored instance, and tryGet gives undefined for whatever is absent", () => {
  const world = emptyWorld();
  const health = new Health(1);
  const entity = world.spawn([health]);
  assertStrictEquals(typed<Health>()(world.get(entity, Health)), health);
  assertStrictEquals(typed<Health | undefined>()(world.tryGet(entity, Health)), health);
  assertEquals([world.tryGet(entity, Drift), world.tryGet(entity, Enemy)], [undefined, undefined]);
  world.despawn(entity);
  assertEquals([world.tryGet(entity, Health), world.has(entity, Health)], [undefined, false]);
});

Deno.test("single gives a component's value, and a tag's entity", () => {
  const world = emptyWorld();
  const entity = world.spawn([Enemy, new Health(1), Drift({ x: 2 })]);
  assertEquals(typed<Entity>()(world.single(Enemy)), entity);
  assertEquals(typed<Health>()(world.single(Health)).current, 1);
  assertEquals(typed<number>()(world.single(Drift).x), 2);
});

Deno.test("entityAt gives the row's present entity, and a row is no entity", () => {
  const world = emptyWorld();
  world.despawn(world.spawn());
  const entity = world.spawn();
  const row = rowOf(entity);
  assertEquals(world.entityAt(row), entity);
  assertEquals(world.isAlive(row), false);
});

Deno.test("presentation has a random stream of its own, which the seed decides", () => {
  const draws = (seed: number) => {
    const { world } = Game.boot({ seed });
    return [world.transientRandom.next(), world.random.next()];
  };
  assertEquals(draws(1), draws(1));
  assertEquals(new Set([...draws(1), ...draws(2)]).size, 4);
  assertEquals(draws(1)[1], Game.boot({ seed: 1 }).world.random.next());
});

Deno.test("a game with presentation gets the handles and values of one without", () => {
  class NodeRef {
    static readonly transient = true;
  }
  function play(present: (game: GameBuilder) => void, rate: number) {
    const log: unknown[] = [];
    function rules(world: World): void {
      const enemies = world.query(Enemy).without(NodeRef).entities();
      const parent = enemies[world.tick % enemies.length];
      log.push(enemies.length, world.query().count(), parent && world.childrenOf(parent));
      log.push(
        world.spawnMany(300, () => [Enemy, despawnAfter(world.random.next() * 2)], { parent }),
      );
    }
    const game = boot((game) => present(game.addSystem(Schedules.fixedUpdate, rules)));
    for (let frame = 0; frame < rate; frame++) game.frame(1 / rate);
    return { log, world: game.world };
  }
  const headless = play(() => {}, 60);
  const drawn = play(
    (game) =>
      game.observe(Enemy, { onRemove: (world) => world.spawn([], { transient: true }) })
        .addSystem(Schedules.update, (world) => {
          world.query(Enemy).simulated().without(NodeRef).each((parent) => {
            world.add(parent, new NodeRef());
            const lifetime = despawnAfter(world.transientRandom.next());
            world.spawn([Enemy, lifetime], { transient: true, parent });
          });
        }),
    15,
  );
  assertEquals(drawn.log, headless.log);
  assertNotEquals(drawn.world.query().transient().count(), 0);
  assert(drawn.world.query().simulated().rows().at(-1)! > 8192, "it passed the transient block");
});

testRefusals({
  "the entity at an empty row": [(world) => {
    const entity = world.spawn();
    world.despawn(entity);
    world.entityAt(rowOf(entity));
  }, "Cannot get the entity at row 0: there is none"],
  "the columns of a class": [
    (world) => world.columns(wrong(Health)),
    "Cannot get the columns of Health: it is not a column component or a prefab. Use get",
  ],
  "a copy of a tag": [
    (world) => world.copy(world.spawn([Enemy]), wrong(Enemy)),
    "Cannot copy Enemy: it is not a column component or a prefab",
  ],
});

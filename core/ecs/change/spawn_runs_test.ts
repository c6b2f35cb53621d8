import { assertEquals } from "@std/assert";
import { Crate, Drift, Enemy, Health, installTypes, Load } from "../../fixtures_test.ts";
import { columns, type Entity, Game, GameRandom, type World } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

/** As wide as `Drift`, so that only the store tells their records apart. */
const Spin = columns("Spin", { rate: "f32", isOn: "bool" });

function spawnWaves(world: World, random: GameRandom): void {
  let last: Entity | undefined;
  for (let wave = 0; wave < 12; wave++) {
    const partsOf = random.pick([
      (n: number) => [Drift({ x: n })],
      (n: number) => [Spin({ rate: n, isOn: n % 2 === 0 })],
      (n: number) => [Crate({ z: n }), Enemy, Load({ kilos: n })],
      (n: number) => [Drift({ z: n }), new Health(n)],
      () => [],
    ]);
    const options = random.pick([{}, {}, {}, { parent: last }, { ownedBy: last }]);
    for (let count = random.pick([1, 2, 3, 300, 1100]); count > 0; count--) {
      last = world.spawn(partsOf(count), options);
    }
  }
}

Deno.test("spawns that apply together give the state that they give one by one", () => {
  for (let seed = 0; seed < 8; seed++) {
    const together = TestGame.headless({ features: [installTypes] });
    const singly = TestGame.headless({ features: [installTypes] });
    for (let round = 0; round < 3; round++) {
      together.runSystem((world) => spawnWaves(world, new GameRandom(3 * seed + round)));
      spawnWaves(singly.world, new GameRandom(3 * seed + round));
      singly.runSystem(() => {});
      assertEquals(together.digest(), singly.digest());
      for (const { world } of [together, singly]) {
        for (const entity of world.query().entities()) if (entity % 9 < 2) world.despawn(entity);
      }
    }
  }
});

Deno.test("an observer of a great spawn sees only the entities before its own", () => {
  const counts: number[] = [];
  const { world } = Game.boot({
    features: [
      (game) => game.observe(Enemy, { onAdd: (world) => counts.push(world.query(Drift).count()) }),
    ],
  });
  world.spawnMany(4, () => [Drift, Enemy]);
  assertEquals(counts, [1, 2, 3, 4]);
});

// In a slow crowd, the server updates each client's candidates instead of listing them again.
import { type Entity, GameRandom, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";
import { Field, Label, Player, RADIUS } from "./interest_fixtures.ts";

const AXES = ["x", "y", "z"] as const;

function nextShare(world: World, player: Entity, previous: ReadonlySet<Entity>): Set<Entity> {
  const center = world.tryGet(player, Transform);
  return new Set(
    world.query(Label).entities().filter((entity) => {
      const at = world.tryGet(entity, Transform);
      if (!at || !center) return !at;
      const distance = Math.hypot(at.x - center.x, at.y - center.y, at.z - center.z);
      return distance <= (previous.has(entity) ? RADIUS + RADIUS / 10 : RADIUS);
    }),
  );
}

Deno.test("in a crowd that walks, jumps, spawns and despawns, each update has the exact share", () => {
  const random = new GameRandom(1);
  const field = new Field({}, { sendEvery: 1, latency: 0, jitter: 0 });
  const { world } = field;
  const velocities = new Map<Entity, number[]>();
  const place = (entity: Entity) => {
    const [x, y, z] = AXES.map(() => 1e6 + random.range(0, 150));
    world.add(entity, Transform({ x, y, z }));
    velocities.set(entity, AXES.map(() => random.range(-0.7, 0.7)));
    return entity;
  };
  const spawn = (parts: object[] = []) => place(field.spawn(`${velocities.size}`, 0, parts));
  const players = [1, 2].map((seat) => spawn([new Player(seat)]));
  const guests = players.map(() => field.guest());
  let shares = players.map((player) => nextShare(world, player, new Set()));
  const history = players.map((): string[] => []);
  for (let count = 0; count < 200; count++) spawn();

  for (let tick = 0; tick < 300; tick++) {
    const other = random.pick(world.query(Label).without(Player).entities());
    random.pick<() => unknown>([
      () => spawn(),
      () => world.despawn(other),
      () => place(other),
      () => tick % 4 === 0 && world.remove(other, Transform),
    ])();
    if (tick % 50 === 20) world.remove(players[0], Transform);
    if (tick % 50 === 25) world.add(players[0], Transform({ x: 1e6 + 75, y: 1e6, z: 1e6 + 75 }));
    if (tick % 50 === 30) world.remove(players[0], Transform);
    if (tick % 50 === 45) world.add(players[0], Transform({ x: 1e6 + 75, y: 1e6, z: 1e6 + 75 }));
    if (tick % 60 === 0) place(players[1]);
    world.query(Transform).each((entity, at) => {
      AXES.forEach((axis, index) => at[axis] += velocities.get(entity)![index]);
    });
    field.step();
    shares = players.map((player, index) => nextShare(world, player, shares[index]));
    shares.forEach((share, index) => {
      history[index].push([...share].map((each) => world.get(each, Label).text).sort().join());
      // A client shows an update a few ticks after it was sent.
      const isRecent = history[index].slice(-12).includes(guests[index].labels().join());
      assert(tick < 12 || isRecent, `seat ${index + 1} has the wrong entities at tick ${tick}`);
    });
  }
  assertEquals(history.map((list) => new Set(list).size > 50), [true, true]);
});

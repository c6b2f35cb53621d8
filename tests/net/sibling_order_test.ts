import { columns, type Entity, GameRandom, tag, type World } from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { assert, assertEquals } from "@std/assert";
import { Session } from "./fixtures.ts";

/** Every entity has a `Name` on the server. It is sent while it has a `Card` or a `Token`. */
const Name = columns("Name", { label: "u32" });
const Card = columns("Card", { card: "u32" });
const Token = columns("Token", { token: "u32" });
const Glow = tag("Glow");
const TABLE = protocol("Table", { components: [Card, Token] });

/** The labels of each replicated entity's replicated children. */
function familiesOf(world: World): Record<number, number[]> {
  const labelOf = (entity: Entity) =>
    world.tryGet(entity, Card)?.card ?? world.tryGet(entity, Token)?.token;
  const all = [...world.query(Card).entities(), ...world.query(Token).entities()];
  return Object.fromEntries(
    all.map((entity) => [
      labelOf(entity),
      world.childrenOf(entity).flatMap((child) => labelOf(child) ?? []),
    ]),
  );
}

Deno.test("after any changes, children are in the server's order on early and late clients", () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = new GameRandom(seed);
    const session = new Session({ features: [], net: TABLE, latency: 0.03, jitter: 0.03 });
    const server = session.host.world;
    const clients = [session.join()];
    const isUnder = (entity: Entity | undefined, root: Entity): boolean =>
      entity !== undefined && (entity === root || isUnder(server.parentOf(entity), root));
    const partOf = (label: number) => label % 2 ? Card({ card: label }) : Token({ token: label });

    for (let label = 0; label < 120; label++) {
      const all = server.query(Name).entities();
      const kind = random.int(0, 10);
      if (kind < 3 || all.length < 4) {
        const parent = all.length < 4 ? undefined : random.pick(all.slice(0, 3));
        server.spawn([Name({ label }), kind === 0 ? [] : partOf(label)], { parent });
        continue;
      }
      const entity = random.pick(all);
      const target = random.pick(all.slice(0, 3));
      if (kind < 5) {
        const parent = server.parentOf(entity);
        server.setParent(entity, undefined);
        server.setParent(entity, parent);
      } else if (kind === 5) server.setParent(entity, isUnder(target, entity) ? undefined : target);
      else if (kind === 6) server.add(entity, partOf(server.get(entity, Name).label));
      else if (kind === 7) server.remove(entity, random.pick([Card, Token]));
      else if (kind === 8 && server.childrenOf(entity).length < 2) server.despawn(entity);
      session.step(random.int(0, 3));
      if (random.int(0, 10) > 0) continue;
      if (clients.length < 3) clients.push(session.join());
      session.step(20);
      for (const { world } of clients) assertEquals(familiesOf(world), familiesOf(server));
    }
  }
});

Deno.test("moving, adding or removing one of 2,000 children sends a few bytes", () => {
  const session = new Session({ features: [], net: TABLE });
  const server = session.host.world;
  const { world } = session.join();
  const deck = server.spawn([Token]);
  const cards = server.spawnMany(2000, (index) => [Card({ card: index + 1 })], { parent: deck });
  session.step(12);
  const changes = [
    () => [undefined, deck].forEach((parent) => server.setParent(cards[0], parent)),
    () => server.spawn([Card({ card: 9000 })], { parent: deck }),
    () => server.despawn(cards[1]),
    () => server.setParent(cards[2], undefined),
    () => server.spawn([Glow], { parent: deck }),
  ];
  for (const change of changes) {
    const [guest] = session.server.guests;
    const before = guest.bytesSent;
    change();
    session.step(6);
    assert(guest.bytesSent - before < 60, `${guest.bytesSent - before} bytes for ${change}`);
    assertEquals(familiesOf(world), familiesOf(server));
  }
});

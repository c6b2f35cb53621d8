// Random edits on a server, with each client compared to a share that is worked out the slow way.
import { type Entity, GameRandom, NO_ENTITY, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  Aim,
  Field,
  find,
  Follows,
  Friends,
  Label,
  Player,
  Purse,
  RADIUS,
} from "./interest_fixtures.ts";

const SEATS = [1, 2, 3];

function lineage(world: World, entity: Entity): Entity[] {
  const parent = world.parentOf(entity);
  return parent ? [entity, ...lineage(world, parent)] : [entity];
}

function worldX(world: World, entity: Entity): number | undefined {
  const placed = lineage(world, entity).filter((each) => world.has(each, Transform));
  if (placed.length === 0) return undefined;
  return placed.reduce((sum, each) => sum + world.get(each, Transform).x, 0);
}

function leaderOf(world: World, entity: Entity): Entity {
  const parent = world.parentOf(entity);
  if (!parent || worldX(world, parent) === undefined) return entity;
  const leader = leaderOf(world, parent);
  return Math.abs(worldX(world, entity)! - worldX(world, leader)!) <= RADIUS / 10 ? leader : entity;
}

function nextShare(world: World, player: Entity, previous: ReadonlySet<Entity>): Set<Entity> {
  const inRange = world.query(Label).entities().filter((entity) => {
    const leader = leaderOf(world, entity);
    const x = worldX(world, leader);
    const limit = previous.has(leader) ? RADIUS + RADIUS / 10 : RADIUS;
    return x === undefined || Math.abs(x - worldX(world, player)!) <= limit;
  });
  return new Set(inRange.flatMap((entity) => lineage(world, entity)));
}

function mayRead(world: World, entity: Entity, player: Entity): boolean {
  return lineage(world, entity).find((each) => world.has(each, Player)) === player;
}

/** Everything about the entities of a share, in terms of their labels. */
function describeShare(
  world: World,
  share: ReadonlySet<Entity>,
  hasPurse: (entity: Entity) => boolean,
) {
  const nameOf = (entity = NO_ENTITY) => share.has(entity) ? world.get(entity, Label).text : "none";
  const namesOf = (entities: Entity[]) => entities.filter((each) => share.has(each)).map(nameOf);
  return Object.fromEntries([...share].map((entity) => [nameOf(entity), {
    parent: nameOf(world.parentOf(entity)),
    children: namesOf(world.childrenOf(entity)),
    aim: nameOf(world.tryGet(entity, Aim)?.target),
    friends: world.tryGet(entity, Friends)?.list.map(nameOf),
    follows: namesOf(world.targetsOf(entity, Follows)).sort(),
    secret: hasPurse(entity) ? world.tryGet(entity, Purse)?.secret : undefined,
    hasPosition: world.has(entity, Transform),
  }]));
}

for (let seed = 1; seed <= 8; seed++) {
  Deno.test(`each client has exactly its share after random edits, seed ${seed}`, () => {
    const random = new GameRandom(seed);
    const pick = <T>(list: readonly T[]): T => list[Math.floor(random.next() * list.length)];
    const field = new Field({}, { sendEvery: 1, latency: 0.05, jitter: 0.08 });
    const { world } = field;
    const players = SEATS.map((seat) =>
      field.spawn(`<player ${seat}>`, 60 * seat, [new Player(seat)])
    );
    const guests = SEATS.map(() => field.guest());
    let shares = players.map((player) => nextShare(world, player, new Set()));
    const texts = new Set<string>();
    const allowed = SEATS.map(() => new Set<string>());
    const newText = () => {
      const text = `<text ${texts.size}>`;
      texts.add(text);
      return text;
    };
    const any = () => pick(world.query(Label).entities());
    const isExpendable = (entity: Entity) =>
      players.every((player) => !lineage(world, player).includes(entity));
    const move = (entity: Entity) => {
      const at = world.tryGet(entity, Transform);
      if (at) at.x += random.range(-1, 1) * pick([0.001, 4, 4, 40]);
    };
    const edits: ((entity: Entity) => unknown)[] = [
      () => field.spawn(newText(), pick([undefined, random.range(0, 250), random.range(0, 250)])),
      (parent) => field.spawn(newText(), pick([undefined, 2, random.range(-70, 70)]), [], parent),
      (entity) => isExpendable(entity) && world.despawn(entity),
      (entity) => world.setParent(entity, undefined),
      (entity) => {
        const parent = pick([any(), pick(players)]);
        if (!lineage(world, parent).includes(entity)) world.setParent(entity, parent);
      },
      (entity) => world.add(entity, Aim({ target: any() })),
      (entity) => world.add(entity, new Friends([any(), any()])),
      (entity) => {
        const target = any();
        if (target !== entity && players.includes(target) && isExpendable(entity)) {
          world.add(entity, Follows(target));
        }
      },
      (entity) => world.add(entity, new Purse(newText())),
      (entity) => world.remove(entity, pick<typeof Aim>([Aim, Friends, Purse, Follows] as never)),
      (entity) => !players.includes(entity) && world.remove(entity, Transform),
      (entity) => world.add(entity, Transform({ x: random.range(0, 200), scaleY: random.next() })),
      () => move(pick(players)),
      () => world.query(Label).entities().forEach(move),
    ];
    const step = () => {
      field.step();
      shares = players.map((player, index) => nextShare(world, player, shares[index]));
      shares.forEach((share, index) => {
        for (const entity of share) {
          allowed[index].add(world.get(entity, Label).text);
          if (mayRead(world, entity, players[index])) {
            allowed[index].add(world.tryGet(entity, Purse)?.secret ?? "");
          }
        }
      });
    };

    for (let round = 0; round < 12; round++) {
      for (let count = 0; count < 4; count++) edits[0](NO_ENTITY);
      for (let tick = 0; tick < 30; tick++) {
        for (let count = 0; count < 3; count++) pick(edits)(any());
        step();
      }
      for (let tick = 0; tick < 30; tick++) step();
      guests.forEach(({ world: local }, index) => {
        assertEquals(
          describeShare(local, new Set(local.query(Label).entities()), () => true),
          describeShare(world, shares[index], (entity) => mayRead(world, entity, players[index])),
        );
        for (const entity of shares[index]) {
          const copy = local.tryGet(find(local, world.get(entity, Label).text)!, Transform);
          if (copy) assertAlmostEquals(copy.x, world.get(entity, Transform).x, 0.00501);
        }
      });
    }
    guests.forEach(({ wasSent }, index) => {
      const expected = [...texts].filter((text) => allowed[index].has(text));
      assert(expected.length > 0 && expected.length < texts.size);
      assertEquals([...texts].filter(wasSent), expected);
    });
  });
}

import {
  columns,
  type Entity,
  type GameBuilder,
  NO_ENTITY,
  prefab,
  Schedules,
  type World,
} from "@basalt/core";
import {
  type ClientView,
  type InterestFunction,
  protocol,
  type ProtocolOptions,
} from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { assert, assertEquals, assertFalse, assertStrictEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import {
  Aim,
  Boom,
  FIELD,
  Field,
  Follows,
  Friends,
  installField,
  Label,
  Notice,
  Player,
  Purse,
  Shout,
  Whisper,
} from "./interest_fixtures.ts";

/** Two players, 1 km apart unless told otherwise. */
function twoPlayers(options: ProtocolOptions = {}, distance = 1000, session = {}) {
  const field = new Field(options, session);
  const ann = field.spawn("ann", 0, [new Player(1), new Purse("ann's secret")]);
  const bob = field.spawn("bob", distance, [new Player(2), new Purse("bob's secret")]);
  return { field, world: field.world, ann, bob, one: field.guest(), two: field.guest() };
}

describe("interest by radius", () => {
  it("sends an entity within the radius, and removes it beyond the hysteresis", () => {
    const { field, one, two } = twoPlayers();
    const wolf = field.spawn("wolf", 51);
    const seen = [51, 50, 54.9, 55.1, 51, -49].map((x) => {
      field.move(wolf, x);
      return one.labels().includes("wolf");
    });
    assertEquals(seen, [false, true, true, false, false, true]);
    assertEquals([one.wasSent("wolf"), two.wasSent("wolf"), two.wasSent("ann")], [
      true,
      false,
      false,
    ]);
  });

  it("gives a client with no player only what has no position", () => {
    const { field, world, ann, one } = twoPlayers();
    field.spawn("rules");
    field.spawn("rock", 0);
    const watcher = field.guest();
    assertEquals(watcher.labels(), ["rules"]);
    assertFalse(watcher.wasSent("rock"));
    assertEquals(one.client.character, one.find("ann"));
    world.despawn(ann);
    field.settle();
    assertEquals(one.labels(), ["rules"]);
  });

  it("works far from the origin, and with positions that are not finite", () => {
    const { field, ann, one } = twoPlayers();
    for (const x of [-1e6 + 30, 1e300, NaN, Infinity]) field.spawn(`at ${x}`, x);
    const seen = [-1e6, 1e300, NaN].map((x) => (field.move(ann, x), one.labels()));
    assertEquals(seen, [["ann", "at -999970"], ["ann", "at 1e+300"], ["ann"]]);
  });

  it("places a child in world space, and brings its ancestors with it", () => {
    const { field, world, one, two } = twoPlayers();
    const ship = field.spawn("ship", 500);
    Object.assign(world.get(ship, Transform), { qy: 1, qw: 0, scaleX: 2 });
    field.spawn("stern", 250, [], ship);
    field.spawn("bow", -250, [], ship);
    field.spawn("mast", 0, [], ship);
    field.settle();
    assertEquals([one.labels(), two.labels()], [["ann", "ship", "stern"], ["bob", "bow", "ship"]]);
    assertEquals(one.world.parentOf(one.find("stern")), one.find("ship"));
  });

  it("moves close descendants in and out with their parent, in order", () => {
    const { field, one } = twoPlayers();
    const cart = field.spawn("cart", 100);
    for (const name of ["c", "a", "b"]) field.spawn(name, name === "a" ? undefined : 4, [], cart);
    const children = () =>
      one.world.childrenOf(one.find("cart")).map((child) => one.world.get(child, Label).text);
    field.move(cart, 50);
    assertEquals(children(), ["c", "a", "b"]);
    field.move(cart, 54);
    field.spawn("d", 1, [], cart);
    field.settle();
    assertEquals(children(), ["c", "a", "b", "d"]);
    field.move(cart, 56);
    assertEquals(one.labels(), ["ann"]);
  });

  it("links fields and pairs before observers run, and unlinks them", () => {
    const seen: unknown[] = [];
    const observe = (game: GameBuilder) =>
      game.observe(Label, {
        onAdd(world, entity) {
          if (world.get(entity, Label).text !== "wolf") return;
          const tower = world.query(Aim).first()!;
          seen.push(world.get(tower, Aim).target === entity, world.has(tower, Follows(entity)));
        },
      });
    const { field, world, one } = twoPlayers({}, 1000, { features: [installField, observe] });
    const tower = field.spawn("tower", 0, [Aim]);
    const wolf = field.spawn("wolf", 100);
    world.add(tower, [Aim({ target: wolf }), Follows(wolf), new Friends([wolf, tower])]);
    seen.length = 0;
    for (const x of [100, 0, 100, 0]) {
      field.move(wolf, x);
      const target = one.find("wolf") ?? NO_ENTITY;
      assertEquals(target === NO_ENTITY, x === 100);
      assertEquals(one.world.single(Aim).target, target);
      assertEquals(one.world.single(Friends).list, [target, one.find("tower")]);
      assertEquals(one.world.targetsOf(one.find("tower"), Follows), target ? [target] : []);
    }
    assertEquals(seen, [true, true, true, true]);
  });

  it("links a class that is sent whole without replacing it", () => {
    class Leash {
      dog: Entity;
      constructor(options: { dog: Entity }) {
        this.dog = options.dog;
      }
    }
    const components = [...FIELD.components, { type: Leash, entities: ["dog"] }];
    const features = [installField, (game: GameBuilder) => game.register({ Leash })];
    const { field, world, ann, one } = twoPlayers({ components }, 1000, { features });
    const dog = field.spawn("dog", 100);
    world.add(ann, new Leash({ dog }));
    field.settle();
    const leash = one.world.single(Leash);
    field.move(dog, 0);
    assertStrictEquals(one.world.single(Leash), leash);
    assertEquals(leash.dog, one.find("dog"));
  });

  it("never shows an old pose when an entity returns", () => {
    const { field, world, one } = twoPlayers();
    const wolf = field.spawn("wolf", 40);
    const shown = new Set<number>();
    for (const x of [40, 500, -40]) {
      world.get(wolf, Transform).x = x;
      for (let tick = 0; tick < (x === 500 ? 3 : 20); tick++) {
        field.step();
        if (one.find("wolf")) shown.add(one.world.get(one.find("wolf"), Transform).x);
      }
    }
    assertEquals([...shown], [40, -40]);
  });

  it("does not keep correcting a character that refers to a hidden entity", () => {
    const predict = { character: Player, components: [Transform, Friends], systems: [] };
    const { field, world, ann, bob, one } = twoPlayers({ predict });
    world.add(ann, new Friends([bob]));
    for (const x of [1000, 10, 1000]) {
      field.move(bob, x);
      const { corrections } = one.client;
      field.step(130);
      assertEquals(one.client.corrections, corrections);
      assertEquals(one.world.single(Friends).list, [one.find("bob") ?? NO_ENTITY]);
    }
  });

  it("sends only the share again after a rewind or a lost connection", () => {
    const { field, ann, one } = twoPlayers();
    field.spawn("rock", 300);
    const snapshot = field.host.snapshot();
    field.move(ann, 300);
    assertEquals(one.labels(), ["ann", "rock"]);
    field.host.rewind(snapshot);
    field.settle();
    assertEquals(one.labels(), ["ann"]);
    field.network.cut(one.lines[0]);
    field.step(60);
    assertEquals([one.client.status, one.labels(), one.wasSent("bob")], [
      "playing",
      ["ann"],
      false,
    ]);
  });

  it("tells a stream where each client is, and ends its sender", () => {
    const log: unknown[] = [];
    const take = ({ guest, position, radius }: ClientView) =>
      guest.seat === 2 ? [position, radius] : undefined;
    const stream = {
      name: "views",
      openSender: () => ({
        beginUpdate() {},
        openClient: () => ({ take }),
        dispose: () => log.push("end"),
      }),
      receive: (_world: World, data: unknown, isFirst: boolean) => log.push([data, isFirst]),
    };
    const { field, world, bob } = twoPlayers({ streams: [stream] });
    world.setParent(bob, field.spawn("boat", 7));
    field.settle();
    field.server.close();
    assertEquals([log[0], ...log.slice(-2)], [[[[1000, 0, 0], 50], true], [
      [[1007, 0, 0], 50],
      false,
    ], "end"]);
  });
});

describe("interest by function", () => {
  const events = FIELD.events.slice(0, 3);

  it("hides what it refuses, with descendants, but never the client's player", () => {
    const interest: InterestFunction = ({ seat }, entity, world) =>
      [`for ${seat}`, "hat"].includes(world.get(entity, Label).text);
    const { field, world, one, two } = twoPlayers({ interest, events });
    const spy = field.spawn("for 1");
    field.spawn("hat", 0, [], spy);
    field.settle();
    assertEquals([one.labels(), two.wasSent("hat")], [["ann", "for 1", "hat"], false]);
    world.get(spy, Label).text = "for 2";
    field.settle();
    assertEquals([one.labels(), two.labels()], [["ann"], ["bob", "for 2", "hat"]]);
    assertFalse(one.wasSent("for 2"));
  });

  it("names the seat and the cause when it throws, and recovers", () => {
    let answer = (): unknown => true;
    const { field, one } = twoPlayers({ interest: () => answer() as boolean, events });
    answer = () => {
      throw new Error("no team");
    };
    const error = assertThrows(
      () => field.settle(),
      Error,
      "the interest function failed: no team",
    );
    assert(error.message.includes("Cannot decide whether seat 1 gets"));
    answer = () => Promise.resolve(false);
    assertThrows(() => field.settle(), Error, "must not be async");
    answer = () => true;
    field.spawn("rock");
    field.settle();
    assertEquals(one.labels(), ["ann", "bob", "rock"]);
  });
});

describe("private components", () => {
  for (const interest of [FIELD.interest, undefined]) {
    it(`reach only their owner, ${interest ? "with" : "without"} interest`, () => {
      const { field, world, ann, bob, one, two } = twoPlayers({ interest }, 5);
      const bag = field.spawn("bag", undefined, [new Purse("first")], ann);
      world.setParent(world.spawn([new Purse("diary")]), ann);
      field.settle();
      assertEquals([one.world.query(Purse).count(), two.world.query(Purse).count()], [3, 1]);
      assertEquals(two.world.childrenOf(two.find("ann")), [two.find("bag")]);
      world.setParent(bag, bob);
      world.get(bag, Purse).secret = "second";
      // A player who is carried keeps their own secrets.
      world.setParent(bob, ann);
      field.settle();
      assertFalse(one.world.has(one.find("bag"), Purse));
      const secrets = ["ann's secret", "first", "diary", "bob's secret", "second"];
      assertEquals(secrets.filter(one.wasSent), secrets.slice(0, 3));
      assertEquals(secrets.filter(two.wasSent), secrets.slice(3));
    });
  }

  it("can be shared by a function, as an open chest is", () => {
    const to: InterestFunction = (_guest, entity, world, player) =>
      player !== undefined && world.has(player, Follows(entity));
    const components = [...FIELD.components.slice(0, -1), { type: Purse, to }];
    const { field, world, ann, bob, one, two } = twoPlayers({ components }, 5);
    const chest = field.spawn("chest", 2, [new Purse("gold")]);
    field.settle();
    assertFalse(one.wasSent("gold"));
    for (const player of [ann, bob]) world.add(player, Follows(chest));
    field.settle();
    assertEquals([one, two].map(({ world }) => world.single(Purse).secret), ["gold", "gold"]);
    world.remove(bob, Follows);
    world.get(chest, Purse).secret = "rubies";
    field.settle();
    assertEquals([one.wasSent("rubies"), two.wasSent("rubies")], [true, false]);
    assertEquals(two.world.query(Purse).count(), 0);
  });
});

describe("events under interest", () => {
  /** Runs `action` in the server's next step, as a rule would. */
  function withRules(distance?: number) {
    const pending: (() => void)[] = [];
    const rules = (game: GameBuilder) =>
      game.addSystem(Schedules.fixedUpdate, () => pending.shift()?.());
    const game = twoPlayers({}, distance, { features: [installField, rules] });
    const emit = (events: object[], action = () => {}) => {
      pending.push(() => {
        for (const event of events) game.world.emit(event);
        action();
      });
      game.field.settle();
    };
    return { ...game, emit };
  }

  it("go to the clients that can see what they are about", () => {
    const { field, world, ann, bob, one, two, emit } = withRules();
    const trap = world.spawn([Transform({ x: 990 })]);
    emit([
      new Shout("to all"),
      new Shout("by ann", [ann]),
      new Shout("by both", [ann, bob]),
      new Shout("by the trap", [trap]),
      new Boom("near bob", 960),
    ]);
    assertEquals([one.heard, two.heard], [["to all", "by ann"], [
      "to all",
      "by the trap",
      "near bob",
    ]]);
    const wolf = field.spawn("wolf", 9);
    const hare = field.spawn("hare", 9);
    field.settle();
    emit([new Shout("dying", [wolf]), new Shout("arrived", [hare])], () => {
      world.despawn(wolf);
      world.get(hare, Transform).x = 1000;
    });
    assertEquals(["near bob", "dying", "arrived"].filter(one.wasSent), ["dying"]);
    assertEquals(["by ann", "dying", "arrived"].filter(two.wasSent), ["arrived"]);
  });

  it("go only to the player that they name", () => {
    const { field, ann, one, two, emit } = withRules(5);
    const bag = field.spawn("bag", undefined, [], ann);
    emit([new Whisper("for ann", ann), new Whisper("for the bag", bag), new Notice("for two", 2)]);
    assertEquals([one.heard, two.heard], [["for ann", "for the bag"], ["for two"]]);
    assertFalse(two.wasSent("for ann") || one.wasSent("for two"));
  });

  it("tell a player why it was despawned", () => {
    const { field, world, ann, one, emit } = withRules();
    const wolf = field.spawn("wolf", 3);
    field.settle();
    emit(
      [new Shout("bitten", [wolf, ann]), new Whisper("you died", ann), new Boom("bang")],
      () => world.despawn(ann),
    );
    assertEquals(one.heard, ["bitten", "you died", "bang"]);
  });
});

it("refuses options that say who gets what, if they cannot work", () => {
  const Gold = columns("Gold", { coins: "u32" });
  const Miser = prefab("Miser", Gold, Aim);
  const cases: [object, string][] = [
    [{ interest: 96 }, "interest must be { position, radius } or a function"],
    [{ interest: { position: Transform, radius: 0 } }, "interest.radius must be"],
    [{ interest: { position: Aim, radius: 1 } }, "needs an x field, and Aim has none"],
    [{ interest: { radius: 1 } }, "interest.position must be a component"],
    [{ interest: () => true }, "Boom has a position, which needs interest by radius"],
    [{ player: Label }, "player must be among the components, and have a seat field"],
    [
      { player: undefined, events: [] },
      "Purse is sent to a player, so the protocol needs a player",
    ],
    [{ components: [Player, { type: Purse, to: "owner" }] }, 'must be "player" or a function'],
    [{ components: [Player, Miser, { type: Gold, to: "player" }] }, "Miser would send its fields"],
    [{ events: [{ type: Boom, to: "player" }] }, "needs entities or a seat field"],
  ];
  for (const [options, message] of cases) assertThrows(() => new Field(options), Error, message);
  assertThrows(() => protocol("P", { streams: [{}] as never }), Error, "each of streams");
});

import { assert, assertEquals, assertFalse, assertStrictEquals } from "@std/assert";
import { assertRefused, Box, Drift, Enemy, Health, typedGame } from "../../fixtures_test.ts";
import {
  type Feature,
  GameRandom,
  GameTimer,
  GameTween,
  Machine,
  Name,
  Routine,
  sequence,
  tag,
} from "../../mod.ts";
import { ecsOf } from "../../game/layers.ts";
import { captureGraph } from "./capture_graph.ts";
import { handOver } from "./hand_over.ts";

/** A value, after a save and a load into a fresh game. */
function reloaded<T>(value: T, ...features: Feature[]): T {
  const game = typedGame(...features);
  const fresh = typedGame(...features);
  game.world.insert(new Box(value));
  fresh.load(game.save());
  assertEquals(fresh.digest(), game.digest());
  return fresh.world.resource(Box).value as T;
}

Deno.test("every kind of value survives", () => {
  const value = {
    numbers: [0, -0, NaN, -Infinity, 2 ** 53, 5e-324, -(2n ** 80n), 0n],
    texts: ["", "\ufeffmark", "half \ud83d", "\0😀"],
    gaps: Object.assign(new Array(4), { 1: undefined }),
    nothings: [null, undefined, true, false],
    collections: [new Map([[{ key: 1 }, new Set([3, 1])]]), new Date(5), Object.create(null)],
    binary: [
      Float32Array.of(1.5),
      BigInt64Array.of(-1n),
      new ArrayBuffer(3),
      new DataView(new ArrayBuffer(2)),
    ],
    "odd \udc00 key": new Health(3),
  };
  assertEquals(reloaded(value), value);
});

Deno.test("shared references, cycles and views of one buffer stay so", () => {
  const shared = new Health(1);
  const ring: unknown[] = [];
  const bytes = new Uint8Array(16);
  ring.push(ring);
  const copy = reloaded({
    pair: [shared, shared],
    ring,
    bytes,
    words: new Int32Array(bytes.buffer, 4, 2),
  });
  assertStrictEquals(copy.pair[0], copy.pair[1]);
  assertStrictEquals(copy.ring[0], copy.ring);
  copy.words[0] = 7;
  assertEquals(copy.bytes[4], 7);
});

Deno.test("one instance on two entities and in a resource stays one", () => {
  const game = typedGame();
  const { world } = game;
  const health = new Health(1);
  const [a, b] = world.spawnMany(2, () => [health]);
  world.insert(new Box(health));
  game.load(game.save());
  assertStrictEquals(world.get(a, Health), world.get(b, Health));
  assertStrictEquals(world.get(a, Health), world.resource(Box).value);
});

Deno.test("sharing that begins after earlier snapshots is kept too", () => {
  const game = typedGame();
  const { world } = game;
  const [a, b, c] = world.spawnMany(3, (index) => [new Health(index)]);
  const rollBack = () => game.restore(game.snapshot());
  rollBack();
  world.insert(new Box([new Health(9), world.get(b, Health)]));
  rollBack();
  assertStrictEquals((world.resource(Box).value as Health[])[1], world.get(b, Health));
  world.add(c, world.get(a, Health));
  rollBack();
  rollBack();
  assertStrictEquals(world.get(a, Health), world.get(c, Health));
});

Deno.test("a list 200,000 deep overflows no stack", () => {
  let list: { next?: unknown } = {};
  let depth = 0;
  for (let index = 0; index < 200_000; index++) list = { next: list };
  for (list = reloaded(list); list.next; list = list.next) depth++;
  assertEquals(depth, 200_000);
});

Deno.test("the engine's values go on from where they were", () => {
  const values = {
    timer: new GameTimer(0.3, { repeating: true }),
    machine: new Machine("idle"),
    tween: new GameTween({ x: 0 }, { x: 9 }, 1, { easing: "easeOutBack" }),
    routine: new Routine(sequence(0.3, 0.2, 9)),
    random: new GameRandom(1),
  };
  const advance = ({ timer, machine, tween, routine, random }: typeof values) => {
    machine.tick(0.2);
    tween.tick(0.2);
    routine.tick(0.2, (seconds, { elapsed }) => elapsed >= seconds ? "success" : "running");
    return [timer.tick(0.2), machine.elapsed, tween.value.x, routine.step, random.next()];
  };
  advance(values);
  const copy = reloaded(values);
  for (let round = 0; round < 3; round++) assertEquals(advance(copy), advance(values));
});

Deno.test("keys such as __proto__ stay fields, and touch no prototype", () => {
  const hostile = JSON.parse(
    '{"__proto__": {"polluted": 1}, "constructor": {"prototype": {"polluted": 1}}}',
  );
  const instance = () =>
    Object.defineProperty(new Health(1), "__proto__", { value: { polluted: 1 }, enumerable: true });
  for (const copy of reloaded([hostile, structuredClone(hostile), instance(), instance()])) {
    assert(Object.hasOwn(copy, "__proto__"));
    assertFalse("polluted" in copy);
  }
  assertFalse("polluted" in {});
});

class Secret {
  #code: unknown;
  constructor(code: unknown) {
    this.#code = code;
  }
  reveal(): unknown {
    return this.#code;
  }
}
const withCodec: Feature = (game) =>
  game.register({
    Secret: {
      type: Secret,
      codec: { encode: (secret: Secret) => secret.reveal(), decode: (code) => new Secret(code) },
    },
  });

Deno.test("a codec's data may hold other codecs, and a transient field comes back undefined", () => {
  class Speaker {
    static readonly transient = true;
  }
  const [outer, speaker] = reloaded(
    [new Secret([new Secret(5)]), new Speaker()] as const,
    withCodec,
  );
  assertEquals([(outer.reveal() as Secret[])[0].reveal(), speaker], [5, undefined]);
  const keyed = [
    new Set([new Speaker(), 1, new Speaker()]),
    new Map<unknown, number>([[new Speaker(), 1], ["a", 2]]),
  ];
  assertEquals(reloaded(keyed), [new Set([1]), new Map([["a", 2]])]);
});

class Stranger {}
class Tally extends Map {}
const REFUSED: Record<string, [value: unknown, message: string]> = {
  "a function": [
    { hooks: [() => {}] },
    'Box.value.hooks[0] of entity 0v1 "crate" cannot be captured: it is a function',
  ],
  "a symbol": [
    new Map([["k", Symbol()]]),
    'Box.value.get("k") of entity 0v1 "crate" cannot be captured: it is a symbol',
  ],
  "an unregistered class": [
    new Stranger(),
    "the class Stranger is not registered. Call game.register({ Stranger })",
  ],
  "a private field": [new Secret(1), "Secret has the private member #code"],
  "a subclass of a built-in": [new Tally(), "it is built on Map"],
  "a getter": [{
    get now() {
      return 1;
    },
  }, 'Box.value.now of entity 0v1 "crate" cannot be captured: it is a getter'],
  "a property of an array": [
    Object.assign([], { extra: 1 }),
    "it is an extra property of an array",
  ],
  "a tag": [Enemy, "it is a view, a tag or a part"],
  "a part": [Drift(), "it is a view, a tag or a part"],
  "a WeakMap": [new WeakMap(), "it is built on WeakMap"],
};

for (const [name, [value, message]] of Object.entries(REFUSED)) {
  Deno.test(`saving ${name} fails, and names the place`, () => {
    const game = typedGame((game) => game.register({ Secret, Tally }));
    game.world.spawn([new Name("crate"), new Box(value)]);
    assertRefused(() => game.save(), message);
  });
}

Deno.test("an unregistered component, resource or event fails even a digest", () => {
  for (
    const [use, place] of [["spawn", "of entity 0v1"], ["insert", "(a resource)"], [
      "emit",
      "(an event)",
    ]] as const
  ) {
    const game = typedGame();
    game.world[use]((use === "spawn" ? [new Stranger()] : new Stranger()) as never);
    assertRefused(
      () => game.digest(),
      `Cannot take a digest: Stranger ${place} cannot be captured`,
    );
  }
});

Deno.test("codecs that nest without end, and two tags of one name, are refused", () => {
  const game = typedGame(withCodec);
  const loop: unknown[] = [];
  loop.push(new Secret(loop));
  game.world.insert(new Box(loop));
  assertRefused(() => game.snapshot(), "codecs nest more than 15 deep");
  game.world.spawn([tag("Twin"), tag("Twin")]);
  assertRefused(() => game.snapshot(), "both named Twin");
});

Deno.test("bytes that a codec hands over are kept, and any others are copied", () => {
  const [given, lent] = [Uint8Array.of(1), Uint8Array.of(2)];
  const { registry } = ecsOf(typedGame().world);
  const { blobs } = captureGraph([handOver(given), lent], { registry, nameRoot: () => ["", ""] });
  assertEquals(blobs, [given, lent]);
  assertStrictEquals(blobs[0].buffer, given.buffer);
  assertFalse(blobs[1].buffer === lent.buffer);
});

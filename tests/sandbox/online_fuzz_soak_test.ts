import { GameRandom } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { decode, encode } from "cborg";
import { blocksOf, fidget, localSandbox, rest } from "./online_fixtures.ts";

const ODD = [
  NaN,
  Infinity,
  -1,
  0.5,
  1e6,
  -1e6,
  1e14,
  2 ** 53,
  10n ** 19n,
  "",
  "<b>\u202e",
  null,
  [],
  {},
  [[0]],
];

function mutateValue(value: unknown, random: GameRandom): unknown {
  const keys = Object.keys(typeof value === "object" && value || {});
  if (keys.length === 0 || random.chance(0.1)) {
    return random.chance(0.5) ? random.pick(ODD) : random.int(-2, 70);
  }
  const copy = structuredClone(value) as Record<string, unknown>;
  const key = random.pick(keys);
  copy[key] = mutateValue(copy[key], random);
  return copy;
}

function mutate(bytes: Uint8Array, random: GameRandom): Uint8Array {
  const list = [...bytes];
  const at = random.int(0, list.length);
  const kind = random.int(0, 8);
  if (kind === 0) list[at] ^= 1 << random.int(0, 8);
  else if (kind === 1) list.length = at;
  else if (kind === 2) list.splice(at, 0, random.int(0, 256));
  else return encode(mutateValue(decode(bytes), random));
  return Uint8Array.from(list);
}

Deno.test("seeded mutations of real messages never stop the server, or disturb another client", () => {
  using session = localSandbox({ walkers: 2, limits: { maxJoinRate: 1000 } });
  const random = new GameRandom(1);
  const real: Uint8Array[] = [];
  const honest = session.join({ name: "Ann" }, (line) => {
    const send = line.send.bind(line);
    return Object.assign(line, { send: (bytes) => (real.push(bytes), send(bytes)) });
  });
  for (let tick = 0; tick < 150; tick++) {
    fidget(honest.world, 1);
    if (tick % 10 === 9) {
      honest.client.send(
        tick % 20 === 9 ? { dig: [32, 20, 31] } : { build: [30, 24, 30], material: "sand" },
      );
    }
    session.step();
  }

  // Each impostor plays the recorded messages again, with some of them changed.
  const script = [...real];
  const impostors = new Set<{ line; at: number }>();
  let mutations = 0;
  let mostGuests = 0;
  while (mutations < 3000) {
    while (impostors.size < 8) {
      const impostor = { line: session.network.connect(session.server), at: 0 };
      impostor.line.onclose = () => impostors.delete(impostor);
      impostors.add(impostor);
    }
    for (const impostor of impostors) {
      // It has got no more than its welcome, as far as it says.
      const message = decode(script[impostor.at++] ?? encode([4]));
      if (message[0] === 2) message[2] = 0;
      const isMutated = random.chance(impostor.at === 1 ? 0.15 : 0.5);
      impostor.line.send(isMutated ? mutate(encode(message), random) : encode(message));
      mutations += Number(isMutated);
    }
    fidget(honest.world, 1);
    session.step();
    mostGuests = Math.max(mostGuests, session.server.guests.length);
  }
  rest(honest.world);
  session.step(30);
  assert(mostGuests > 5, "the impostors never got in");
  assertEquals([honest.client.status, honest.lines.length], ["playing", 1]);
  assertEquals(blocksOf(honest.world), blocksOf(session.host.world));
});

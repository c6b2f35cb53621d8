import { columns, Game, type GameBuilder } from "@basalt/core";
import { NetClient, protocol } from "@basalt/core/net";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Action, installRace, Place, RACE, Runner, runnerAt, Session, Wall } from "./fixtures.ts";

const { name: _, ...race } = RACE;
const registering = (types) => [installRace, (game: GameBuilder) => game.register(types)];

for (
  const [difference, options] of Object.entries({
    "the server has the protocol Race 1, and this client has the protocol Race 2": {
      net: protocol("Race", { ...race, version: 2 }),
    },
    "this client has replicated Fuel 1 (left: u8)": {
      net: protocol("Race", {
        ...race,
        components: [Place, Runner, columns("Fuel", { left: "u8" })],
      }),
    },
    "this client has the registered type Bonus 1": { features: registering({ Bonus: class {} }) },
    "this client has the registered type Wall 2": {
      features: registering({ Wall: { type: Wall, version: 2 } }),
    },
  })
) {
  Deno.test(`a client that differs is told how, and refused: ${difference}`, () => {
    const session = new Session();
    const { client, lines } = session.join(options);
    session.step(300);
    assertEquals([client.status, lines.length, session.server.guests], ["closed", 1, []]);
    assertStringIncludes(client.reason, difference);
  });
}

Deno.test("a dropped client rejoins its seat and character, which stood still meanwhile", () => {
  const session = new Session({ latency: 0.05 });
  const { world, client, lines } = session.join({ name: "Ann" });
  world.axes(Action).setValue("move", 1);
  session.step(60);
  const server = session.host.world;
  const runner = runnerAt(server, 1)!;
  const { x } = server.get(runner, Place);
  session.network.cut(lines[0]);
  session.step(10);
  assertEquals([client.status, client.reason, server.get(runner, Place).x], [
    "joining",
    "the connection was lost",
    x,
  ]);
  session.step(60);
  assertEquals([client.status, client.seat, session.left], ["playing", 1, []]);
  assert(server.get(runner, Place).x > x + 2);
  assertEquals(world.query(Runner).entities(), [client.character]);
});

Deno.test("a token takes a seat over, and a wrong one gets a new seat", () => {
  const session = new Session();
  const first = session.join({ name: "Ann" });
  session.step(9);
  const second = session.join({ token: first.client.token });
  const third = session.join({ token: "guess" });
  session.step(9);
  assertEquals([first.client.reason, second.client.seat, third.client.seat], [
    "it joined again from elsewhere",
    1,
    2,
  ]);
  assertEquals(second.world.get(second.client.character!, Runner).name, "Ann");
});

Deno.test("a seat is freed at once by leaving or a kick, and after a while by silence", () => {
  const session = new Session({ timeout: 2, rejoinTime: 3 });
  const [leaver, kicked, silent, idle] = [0, 1, 2, 3].map(() => session.join());
  session.step(9);
  leaver.client.leave();
  session.server.kick(2, "no running");
  session.games.splice(session.games.indexOf(silent.game), 1);
  session.step(240);
  assertEquals([session.left, kicked.client.reason], [
    ["2: no running", "1: it left"],
    "no running",
  ]);
  session.step(120);
  assertEquals(session.left[2], "3: it fell silent");
  assertEquals(idle.world.query(Runner).entities(), [idle.client.character]);
});

Deno.test("a full server refuses a client, but gives it a seat that is only being kept", () => {
  const session = new Session({ maxClients: 1 });
  const first = session.join();
  const second = session.join();
  session.step(9);
  assertEquals([second.client.status, second.client.reason], ["closed", "the server is full"]);
  first.game.dispose();
  session.games.splice(1, 1);
  session.step(9);
  const third = session.join({ name: "Cy" });
  session.step(9);
  assertEquals([third.client.seat, third.world.single(Runner).name], [1, "Cy"]);
});

Deno.test("a client that leaves in the step that it joins leaves no character behind", () => {
  const session = new Session();
  const { game, client } = session.join();
  game.step();
  client.leave();
  session.network.advance(0);
  session.step(9);
  assertEquals([session.left, session.host.world.query(Runner).count()], [["1: it left"], 0]);
});

Deno.test("a paused server still welcomes clients, and keeps them", () => {
  const session = new Session({ timeout: 2 });
  session.host.pause();
  const { client, lines } = session.join({ timeout: 2 });
  session.step(400);
  assertEquals([client.status, lines.length], ["playing", 1]);
});

Deno.test("a client joins the next server after the first has closed", () => {
  const first = new Session();
  const second = new Session();
  let { server } = first;
  using game = Game.boot({ features: [installRace] });
  const client = new NetClient(game, RACE, { connect: () => first.network.connect(server) });
  first.games.push(game, second.host);
  first.step(9);
  first.server.close();
  first.step(100);
  assertEquals([client.status, client.reason], ["joining", "the server has stopped"]);
  ({ server } = second);
  first.step(300);
  assertEquals([client.status, second.host.world.query(Runner).count()], ["playing", 1]);
});

Deno.test("a seat takes a new name on a rejoin only where the server has onRename", () => {
  function namesAfterRejoins(options: object): string[] {
    const session = new Session(options);
    const { client } = session.join({ name: "Anm" });
    session.step(9);
    return ["Ann", "Ann", ""].map((name) => {
      session.join({ name, token: client.token });
      session.step(9);
      return session.server.guests.map((guest) => guest.name).join();
    });
  }
  const renames: string[] = [];
  const onRename = ({ seat, name }) => renames.push(`${seat}: ${name}`);
  assertEquals(namesAfterRejoins({ onRename }), ["Ann", "Ann", "Ann"]);
  assertEquals(renames, ["1: Ann"]);
  assertEquals(namesAfterRejoins({}), ["Anm", "Anm", "Anm"]);
});

/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { LocalNetwork, NetClient, NetServer, protocol, type Transport } from "@basalt/core/net";
import { JoinGame, useInputDevice } from "@basalt/ui";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { boot } from "./fixtures.ts";
import { Page } from "./page.ts";

const EMPTY = protocol("Empty", {});

Deno.test("JoinGame asks for a name, remembers it, and reports on the connection", async () => {
  await using page = new Page();
  using host = boot();
  using game = boot();
  const server = new NetServer(host, EMPTY);
  const network = new LocalNetwork();
  let transport: Transport;
  const connect = () => transport = network.connect(server);
  const step = (count: number) => page.do(() => network.step([host, game], count));
  const hud = (
    <JoinGame join={(name) => new NetClient(game, EMPTY, { connect, name })}>
      {() => "HUD"}
    </JoinGame>
  );
  page.mount(game, hud);
  page.find<HTMLInputElement>("input").value = " Ann ";
  page.click("Join");
  assertEquals(page.texts("h2"), ["Joining…"]);
  step(30);
  assertEquals([page.text, server.guests[0].name], ["HUD", "Ann"]);

  network.cut(transport!);
  step(3);
  assertEquals(page.texts("h2"), ["Reconnecting…"]);
  step(120);
  assertEquals(page.text, "HUD");
  server.kick(1, "no running");
  step(10);
  assertStringIncludes(page.text, "Not connectedYou were removed from the game: no running.");

  page.mount(game, null);
  page.mount(game, hud);
  assertEquals(page.find<HTMLInputElement>("input").value, "Ann");
});

Deno.test("useInputDevice follows the last press, also for a widget that mounts later", async () => {
  await using page = new Page();
  using game = boot();
  const Device = () => useInputDevice();
  page.mount(game, <Device />);
  assertEquals(page.text, "keyboard");
  page.touch(page.root, "down", 1);
  page.fire(page.add("input"), "keydown", { code: "KeyA" });
  assertEquals(page.text, "touch");
  page.run(game);
  page.pads.push({ buttons: [], axes: [0, -1] });
  page.run(game);
  page.mount(game, <Device key="another" />);
  assertEquals(page.text, "gamepad");
  page.keyDown("KeyW");
  assertEquals(page.text, "keyboard");
});

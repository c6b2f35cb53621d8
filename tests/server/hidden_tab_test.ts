import { Game } from "@basalt/core";
import { NetServer } from "@basalt/core/net";
import { assert, assertEquals } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { bundle, serve, serveScript } from "../browser/site.ts";
import { Action, installRace, Join, RACE, Runner } from "../net/fixtures.ts";

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

async function until(isDone: () => unknown, act: () => unknown = () => {}): Promise<void> {
  for (const deadline = Date.now() + 90_000; !await isDone(); await pause()) {
    assert(Date.now() < deadline, `Timed out: ${isDone}`);
    await act();
  }
}

testWith([CHROMIUM], "a page that runs no frames keeps its seat, until it is closed", async () => {
  using host = Game.boot({ features: [installRace] });
  const left: string[] = [];
  let isHidden = false;
  let hellos = 0;
  const server = new NetServer(host, RACE, {
    timeout: 6,
    rejoinTime: 1,
    onJoin: ({ seat, name }) => host.send(new Join(seat, name)),
    onCommand: () => isHidden = true,
    onLeave: (_guest, reason) => left.push(reason),
  });
  await using sockets = serve((request) => {
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onopen = () => server.accept(socket, { admit: () => void hellos++ });
    return response;
  });
  await using site = serveScript(await bundle(new URL("hidden_tab_page.ts", import.meta.url)));
  await using browser = await launch();
  const address = sockets.url.replace("http", "ws");
  await using tab = await browser.open(`${site.url}?server=${address}`);
  const { page } = tab;
  // The test advances the server's time, so that a busy machine causes no timeout.
  const move = () => host.world.axes(Action, 1).value("move");
  await until(() => server.guests.length === 1);
  host.step(3);
  const [guest] = server.guests;
  await until(() => guest.bytesReceived > 0);
  await until(() => move() === 1, () => host.step());
  const { playerId } = guest;

  // The command follows the page's last input, so none is still on its way afterwards.
  await page.evaluate("tab.isHidden = true; tab.client.send(0)");
  await until(() => isHidden);
  // Pings start after 2 s without input, and each must be answered before time moves on.
  host.frame(1);
  host.frame(0.5);
  for (let ping = 0; ping < 60; ping++) {
    const { bytesSent, bytesReceived, isAway } = guest;
    host.frame(0.55);
    host.frame(0.55);
    await until(() => guest.bytesReceived > bytesReceived);
    if (isAway) assert(guest.bytesSent - bytesSent <= 2);
  }
  assertEquals([guest.isConnected, guest.isAway, move(), left], [true, true, 0, []]);

  host.world.spawn([new Runner(9)]);
  await page.evaluate("tab.isHidden = false");
  await until(() => !guest.isAway);
  host.step(3);
  await until(() => page.evaluate("tab.runners() === 2"));

  // The secret in localStorage takes the seat back after a reload.
  await page.reload();
  await until(() => hellos === 2);
  host.step(3);
  await until(() => page.evaluate("tab.client.seat === 1"));
  assertEquals([server.guests.map((guest) => guest.playerId), tab.errors], [[playerId], []]);

  await page.close();
  await until(() => left.length === 1, () => host.frame(1));
  server.close();
});

/** A client whose frames a test can stop. It uses no timers, which a hidden tab would slow down. */
import { Game } from "@basalt/core";
import { NetClient, playerSecret } from "@basalt/core/net";
import { Action, installRace, RACE, Runner } from "../net/fixtures.ts";

const url = new URLSearchParams(location.search).get("server")!;
const game = Game.boot({ features: [installRace] });
const client = new NetClient(game, RACE, {
  connect: () => new WebSocket(url),
  secret: playerSecret(url),
});
const tab = { client, isHidden: false, runners: () => game.world.query(Runner).count() };
Object.assign(globalThis, { tab });
game.world.axes(Action).setValue("move", 1);

requestAnimationFrame(function runFrame() {
  requestAnimationFrame(runFrame);
  if (!tab.isHidden) game.step();
});

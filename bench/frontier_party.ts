/**
 * A server of Frontier with eight real clients on a `LocalNetwork`, each played by the bot. The
 * players cannot die, and a zombie that is killed rises again at once, so the horde stays at its cap.
 *
 * @module
 */
import { type Feature, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { cpuUsage } from "node:process";
import { playBot } from "../examples/frontier/bot.ts";
import { Command } from "../examples/frontier/commands.ts";
import { Join } from "../examples/frontier/events.ts";
import { frontier, loadPhysics } from "../examples/frontier/game.ts";
import { Horde, MAX_HORDE } from "../examples/frontier/horde.ts";
import type { NightOptions } from "../examples/frontier/nights.ts";
import { FRONTIER } from "../examples/frontier/online.ts";
import { Player } from "../examples/frontier/players.ts";
import { MAX_PLAYERS } from "../examples/frontier/seats.ts";
import { Health, Sets } from "../examples/frontier/shared.ts";

const rapier = await loadPhysics();
/** Long enough for the server to hear that a connection has closed. */
const CLOSING_TICKS = 10;
const KIT = { stone_sword: 1, bow: 1, arrow: 200, torch: 1 };

/** In milliseconds, with that of the garbage collector's threads. Other programs do not add to it. */
function cpuTime(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function keepFighting(world: World): void {
  world.resource(Horde).due = MAX_HORDE;
  world.query(Health).having(Player).each((_player, health) => health.current = health.max);
}

function installEndlessFight(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, keepFighting, { inSet: Sets.time });
}

export class Party {
  readonly host: Game;
  readonly #server: NetServer;
  readonly #network = new LocalNetwork({ latency: 0.04 });
  readonly #features: Feature[];
  #clients: { game: Game; client: NetClient }[] = [];

  /** `spacing` is the metres between the players at the start. */
  constructor(spacing: number, nights: NightOptions) {
    const rules = frontier({ rapier, players: 0, firstHorde: MAX_HORDE, kit: KIT, ...nights });
    const features = this.#features = [...rules, installEndlessFight];
    const host = this.host = Game.boot({ features, seed: 1 });
    this.#server = new NetServer(host, FRONTIER, {
      onJoin: ({ seat, playerId }) => host.send(new Join(seat, playerId)),
      onCommand: ({ seat }, order) => host.send(new Command(seat, order)),
    });
    this.openClients();
    while (host.world.query(Player).count() < MAX_PLAYERS) this.step();
    host.world.query(Player, Transform).each((_player, { seat }, at) => {
      const x = spacing * (seat % 3), z = spacing * Math.floor(seat / 3);
      const y = host.world.resource(VoxelWorld).heightAt(x, z);
      Object.assign(at, { x: x + 0.5, y, z: z + 0.5 });
    });
  }

  /** Each client has its own secret, so it takes the seat that it had before `closeClients`. */
  openClients(): void {
    this.#clients = Array.from({ length: MAX_PLAYERS }, (_, index) => {
      const game = Game.boot({ features: this.#features });
      const connect = () => this.#network.connect(this.#server);
      const secret = `the secret of player ${index}`;
      return { game, client: new NetClient(game, FRONTIER, { connect, secret }) };
    });
  }

  /** Ends the clients as closing their tabs would. Their seats stay reserved. */
  closeClients(): void {
    for (const { game } of this.#clients.splice(0)) game.dispose();
    for (let tick = 0; tick < CLOSING_TICKS; tick++) this.step();
  }

  /** Runs a tick everywhere, and returns the milliseconds of CPU time that were the server's. */
  step(timer?: Deno.BenchContext): number {
    for (const { game, client } of this.#clients) {
      if (client.status === "closed") throw new Error(`A client closed: ${client.reason}`);
      const order = client.character && playBot(game.world, client.character, 0);
      if (order) client.send(order);
      game.step();
    }
    const started = cpuTime();
    timer?.start();
    this.#network.advance(this.host.world.clock.fixedDelta);
    this.host.step();
    timer?.end();
    return cpuTime() - started;
  }

  /** For each client. */
  get bytesSent(): number[] {
    return this.#server.guests.map(({ bytesSent }) => bytesSent);
  }

  [Symbol.dispose](): void {
    this.#server.close();
    for (const game of [this.host, ...this.#clients.map(({ game }) => game)]) game.dispose();
  }
}

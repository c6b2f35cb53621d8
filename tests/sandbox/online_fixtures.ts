import { Game, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, type Transport } from "@basalt/core/net";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { onlineSandbox, SANDBOX, sandboxClient } from "../../examples/sandbox/online.ts";
import { Player } from "../../examples/sandbox/players.ts";
import { parseCommand } from "../../examples/sandbox/server/commands.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { Arrive, Depart } from "../../examples/sandbox/visitors.ts";

const rapier = await loadRapier();

export const blocksOf = (world: World) => world.resource(VoxelWorld).digest();

export function poseOf(world: World, seat: number) {
  return world.copy(
    world.query(Player).eachUntil((_entity, player) => player.seat === seat)!,
    Transform,
  );
}

export function newClient(connect: () => Transport, options = {}) {
  const game = Game.boot({ features: sandboxClient(rapier), seed: "another world" });
  return { game, world: game.world, client: new NetClient(game, SANDBOX, { connect, ...options }) };
}

/** Walks, looks about, jumps, digs and builds, each client in its own way. */
export function fidget(world: World, index: number): void {
  const axes = world.axes(Action);
  const buttons = world.buttons(Action);
  const beat = world.tick + 37 * index;
  axes.setValue("moveZ", beat % 120 < 50 ? -1 : 0);
  if (beat % 10 === 0) axes.addDelta("lookX", 0.1 * (index % 5 - 2.5));
  if (beat % 20 === 0) axes.addDelta("lookY", beat % 200 < 120 ? -0.25 : 0.25);
  if (beat % 45 === 0) buttons.tap("jump");
  if (beat % 25 === 0) buttons.tap(beat % 75 ? "dig" : "build");
}

export function digUnderfoot(world: World): void {
  world.axes(Action).addDelta("lookY", -4);
  world.buttons(Action).tap("dig");
}

export const rest = (world: World) => world.input(Action).apply({});

/** Serves a game of `onlineSandbox` over any transport, with the hooks that the real server has. */
export function hostSandbox(game: Game, limits = {}): NetServer {
  const arrive = ({ seat, playerId, name }) => game.send(new Arrive(seat, playerId, name));
  return new NetServer(game, SANDBOX, {
    ...limits,
    onJoin: arrive,
    onRename: arrive,
    onLeave: ({ seat }) => game.send(new Depart(seat)),
    onCommand: ({ seat }, data) => game.send(parseCommand(seat, data)),
  });
}

/** A whole game in one process. */
export function localSandbox({ latency = 0, jitter = 0, limits = {}, ...options } = {}) {
  const host = Game.boot({ features: onlineSandbox({ rapier, ...options }), seed: 1 });
  const server = hostSandbox(host, limits);
  const network = new LocalNetwork({ latency, jitter });
  const games = [host];
  return {
    host,
    server,
    network,
    step: (count = 1) => network.step(games, count),
    join(options = {}, wrap = (line: Transport) => line) {
      const lines: Transport[] = [];
      const joined = newClient(() => wrap(lines[lines.push(network.connect(server)) - 1]), options);
      games.push(joined.game);
      return { ...joined, lines };
    },
    [Symbol.dispose]: () => games.forEach((game) => game.dispose()),
  };
}

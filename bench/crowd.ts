/**
 * The sandbox's server with scripted clients. They write the wire format directly, so that only the
 * server's work is measured. A busy client walks, turns in every tick, jumps, and digs or builds
 * every 2 s.
 *
 * @module
 */
import { Game, GameRandom, type TickInput } from "@basalt/core";
import { NetClient, NetServer, type Transport } from "@basalt/core/net";
import { loadRapier } from "@basalt/physics";
import { encode } from "cborg";
import { Join } from "../examples/sandbox/events.ts";
import { sandbox } from "../examples/sandbox/game.ts";
import { onlineSandbox, SANDBOX, sandboxClient } from "../examples/sandbox/online.ts";
import { Player } from "../examples/sandbox/players.ts";
import { Action } from "../examples/sandbox/shared.ts";
import { Arrive } from "../examples/sandbox/visitors.ts";

export const CLIENT_COUNTS: readonly number[] = [8, 32, 128];

type Input = TickInput<typeof Action.names[number]>;

const INPUT = 2;
const PRESSED = 2;
const WARM_TICKS = 300;
const rapier = await loadRapier();

export interface Crowd {
  /** Prepares the clients' messages for the next tick. */
  prepare(): void;
  /** The server receives those messages, steps, and encodes any update. */
  step(): void;
  /** How many players there are. */
  count(): number;
}

function busyInput(tick: number, index: number, random: GameRandom): Input {
  const phase = tick + 7 * index;
  const hand = phase % 240 === 0 ? "dig" : "build";
  return {
    values: { moveZ: -1 },
    deltas: { lookX: random.range(0, 0.03), lookY: phase % 60 < 30 ? -0.02 : 0.019 },
    pressed: phase % 120 === 0 ? [hand] : phase % 90 === 45 ? ["jump"] : [],
  };
}

function encodeInput({ values = {}, deltas = {}, pressed = [] }: Input): number[] {
  return Action.names.flatMap((name, index) => {
    const parts = [pressed.includes(name) ? PRESSED : 0, values[name] ?? 0, deltas[name] ?? 0];
    return parts.some(Boolean) ? [index, ...parts] : [];
  });
}

function realHello(): Uint8Array {
  using game = Game.boot({ features: sandboxClient(rapier) });
  let hello!: Uint8Array;
  new NetClient(game, SANDBOX, {
    connect: () => ({ onmessage: null, send: (data) => hello = data }),
  });
  game.step();
  return hello;
}

function warmed<T extends Crowd>(crowd: T): T {
  for (let tick = 0; tick < WARM_TICKS; tick++) {
    crowd.prepare();
    crowd.step();
  }
  return crowd;
}

/** An idle world also has no walkers. `traffic` returns the total bytes to and from the clients. */
export function servedCrowd(
  count: number,
  isBusy = true,
): Crowd & { game: Game; traffic(): number[] } {
  const game = Game.boot({
    features: onlineSandbox({ rapier, walkers: isBusy ? 12 : 0 }),
    seed: 1,
  });
  const server = new NetServer(game, SANDBOX, {
    maxClients: count,
    onJoin: ({ seat, playerId, name }) => game.send(new Arrive(seat, playerId, name)),
  });
  const random = new GameRandom(1);
  const hello = realHello();
  const lines = Array.from({ length: count }, () => {
    const line = { received: 0, next: undefined as MessageEvent | undefined };
    const transport: Transport = { onmessage: null, send: () => line.received++ };
    server.accept(transport);
    transport.onmessage!(new MessageEvent("message", { data: hello }));
    return Object.assign(line, { transport });
  });
  return warmed({
    game,
    prepare() {
      const tick = game.world.tick + 2;
      lines.forEach((line, index) => {
        const actions = isBusy ? encodeInput(busyInput(tick, index, random)) : [];
        const data = encode([INPUT, tick, line.received, actions]);
        line.next = isBusy || tick % 60 === 0 ? new MessageEvent("message", { data }) : undefined;
      });
    },
    step() {
      for (const { transport, next } of lines) if (next) transport.onmessage!(next);
      game.step();
    },
    count: () => game.world.query(Player).count(),
    traffic: () =>
      (["bytesSent", "bytesReceived"] as const).map((way) =>
        server.guests.reduce((sum, guest) => sum + guest[way], 0)
      ),
  });
}

/** The same game and input, with no server. */
export function localCrowd(count: number): Crowd {
  const game = Game.boot({ features: sandbox({ rapier, players: 0 }), seed: 1 });
  const random = new GameRandom(1);
  for (let index = 0; index < count; index++) game.send(new Join(index + 1));
  return warmed({
    prepare() {
      for (let index = 0; index < count; index++) {
        game.world.input(Action, index + 1).apply(busyInput(game.world.tick + 2, index, random));
      }
    },
    step: () => game.step(),
    count: () => game.world.query(Player).count(),
  });
}

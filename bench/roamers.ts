/**
 * A server whose entities walk and turn all over a square, with scripted clients that only
 * acknowledge updates.
 *
 * @module
 */
import { columns, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { NetClient, NetServer, protocol, type Transport } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { encode } from "cborg";

export const CLIENTS = 128;
const INPUT = 2;
const SPEED = 4;
const RADIUS = 96;
/** The ticks from one update to the next. */
const SEND_EVERY = 3;
const WARM_UPDATES = 100;

const Player = columns("Player", { seat: "u16" });
const Roamer = columns("Roamer", { heading: "f64", turn: "f64" });

export interface RoamersOptions {
  readonly hasInterest: boolean;
  readonly precision?: number;
  /** Multiplies the area and the number of entities. At 1, there are 2,000 on a square kilometre. */
  readonly scale?: number;
  readonly clients?: number;
}

export interface Roamers {
  /** Takes each message to a client. By default it copies the bytes once, and does no more. */
  send(client: number, bytes: Uint8Array): void;
  /** Delivers the clients' messages. */
  prepare(): void;
  /** Runs the ticks up to and including the next update. */
  step(): void;
  /** Runs for a while, and returns the mean bytes per second that a client gets. */
  measureTraffic(): number;
}

function roam(world: World): void {
  const { dt, random } = world;
  world.query(Roamer, Transform).each((_entity, roamer, at) => {
    if (random.next() < dt / 2) roamer.turn = random.range(-1.5, 1.5);
    roamer.heading += roamer.turn * dt;
    at.qy = Math.sin(roamer.heading / 2);
    at.qw = Math.cos(roamer.heading / 2);
    at.x += 2 * at.qy * at.qw * SPEED * dt;
    at.z += (1 - 2 * at.qy * at.qy) * SPEED * dt;
  });
}

function installRoamers(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, roam);
}

export function servedRoamers(options: RoamersOptions): Roamers {
  const { hasInterest, precision, scale = 1, clients = CLIENTS } = options;
  const net = protocol("Roamers", {
    player: Player,
    components: [Player, { type: Transform, precision }],
    interest: hasInterest ? { position: Transform, radius: RADIUS } : undefined,
  });
  const game = Game.boot({ features: [installRoamers], seed: 1 });
  const { world } = game;
  const side = 1000 * Math.sqrt(scale);
  world.spawnMany(2000 * scale, (index) => [
    Transform({ x: world.random.range(0, side), z: world.random.range(0, side) }),
    Roamer({ heading: world.random.range(0, 2 * Math.PI), turn: world.random.range(-1.5, 1.5) }),
    index < clients ? Player({ seat: index + 1 }) : [],
  ]);
  const server = new NetServer(game, net, { maxClients: clients, sendEvery: SEND_EVERY });

  using guest = Game.boot({ features: [installRoamers] });
  let hello!: Uint8Array;
  new NetClient(guest, net, {
    connect: () => ({ onmessage: null, send: (data) => hello ??= data }),
  });
  guest.step();

  const socketBuffer = new Uint8Array(1 << 22);
  const sender: Pick<Roamers, "send"> = { send: (_client, bytes) => socketBuffer.set(bytes) };
  const lines = Array.from({ length: clients }, (_, client) => {
    const line = {
      received: 0,
      onmessage: null as Transport["onmessage"],
      send(bytes: Uint8Array): void {
        sender.send(client, bytes);
        line.received++;
      },
    };
    server.accept(line);
    line.onmessage!(new MessageEvent("message", { data: hello }));
    return line;
  });

  const bytesSent = (): number => server.guests.reduce((sum, each) => sum + each.bytesSent, 0);
  const prepare = (): void => {
    if (server.guests.filter(({ isConnected }) => isConnected).length !== clients) {
      throw new Error("a client was disconnected");
    }
    if (world.tick % 60 !== 0) return;
    for (const line of lines) {
      const data = encode([INPUT, world.tick + 2, line.received, []]);
      line.onmessage!(new MessageEvent("message", { data }));
    }
  };
  const step = (): void => {
    for (let tick = 0; tick < SEND_EVERY; tick++) game.step();
  };
  const run = (updates: number): void => {
    for (let update = 0; update < updates; update++) {
      prepare();
      step();
    }
  };
  run(WARM_UPDATES);
  return Object.assign(sender, {
    prepare,
    step,
    measureTraffic() {
      const before = bytesSent();
      run(100);
      return (bytesSent() - before) / clients / (100 * SEND_EVERY * world.clock.fixedDelta);
    },
  });
}

import {
  actions,
  columns,
  type Feature,
  Game,
  type GameBuilder,
  Schedules,
  type World,
} from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol, type Transport } from "@basalt/core/net";

/** A small game: runners on a line, who hop and are stopped by a wall that only the server has. */
export const Action = actions("Action", ["move", "turn", "hop"]);
export const Place = columns("Place", { x: "f64", y: "f64", heading: "f64" });
export const Leap = columns("Leap", { speed: "f64" });

export class Runner {
  constructor(readonly seat = 0, readonly name = "") {}
}
export class Join {
  constructor(readonly seat: number, readonly name: string) {}
}
export class Leave {
  constructor(readonly seat: number) {}
}
export class Hopped {
  constructor(readonly runner = 0) {}
}
export class Wall {
  x = Infinity;
}

export function run(world: World) {
  world.query(Runner, Place, Leap).each((entity, { seat }, at, leap) => {
    at.x += 6 * world.axes(Action, seat).value("move") * world.dt;
    at.heading += world.axes(Action, seat).delta("turn");
    if (at.y === 0 && world.buffer(Action, seat).consume("hop")) {
      leap.speed = 4;
      world.emit(new Hopped(entity));
    }
    at.y = Math.max(0, at.y + leap.speed * world.dt);
    leap.speed = at.y === 0 ? 0 : leap.speed - 20 * world.dt;
  });
}

function block(world: World) {
  world.query(Place).having(Runner).each((_entity, at) =>
    at.x = Math.min(at.x, world.resource(Wall).x)
  );
}

function seatRunners(world: World) {
  for (const { seat } of world.events(Leave)) {
    world.query(Runner).each((entity, runner) => runner.seat === seat && world.despawn(entity));
  }
  for (const { seat, name } of world.events(Join)) {
    if (runnerAt(world, seat) === undefined) world.spawn([new Runner(seat, name), Place, Leap]);
  }
}

export function runnerAt(world: World, seat: number) {
  return world.query(Runner).eachUntil((entity, runner) =>
    runner.seat === seat && world.isAlive(entity)
  );
}

export function installRace(game: GameBuilder) {
  game.register({ Runner, Join, Leave, Hopped, Wall }).world.insert(new Wall());
  for (const system of [seatRunners, run, block]) game.addSystem(Schedules.fixedUpdate, system);
}

export const RACE = protocol("Race", {
  actions: [Action],
  components: [Place, Runner],
  events: [{ type: Hopped, entities: ["runner"], predicted: true }],
  predict: { character: Runner, components: [Place, Leap], systems: [run] },
});

/** A server and its clients, all stepped together. */
export class Session {
  readonly network;
  readonly host;
  readonly server;
  readonly games: Game[] = [];
  /** Who left, and why. */
  readonly left: string[] = [];

  constructor(readonly options: Record<string, never> | object = {}) {
    const { features = [installRace], net = RACE, latency = 0, jitter = 0, ...rest } =
      options as never;
    Object.assign(this, { features, net });
    this.network = new LocalNetwork({ latency, jitter });
    this.host = Game.boot({ features });
    this.games.push(this.host);
    const isRace = net === RACE;
    this.server = new NetServer(this.host, net, {
      onJoin: ({ seat, name }) => isRace && this.host.send(new Join(seat, name)),
      onLeave: ({ seat }, reason) => {
        if (isRace) this.host.send(new Leave(seat));
        this.left.push(`${seat}: ${reason}`);
      },
      ...rest as object,
    });
  }

  declare readonly features: Feature[];
  declare readonly net: typeof RACE;

  join(
    { features = this.features, net = this.net, wrap = (line: Transport) => line, ...options } = {},
  ) {
    const game = Game.boot({ features });
    const lines: Transport[] = [];
    const connect = () => {
      lines.push(this.network.connect(this.server));
      return wrap(lines.at(-1)!);
    };
    const client = new NetClient(game, net, { connect, ...options });
    this.games.push(game);
    return { game, world: game.world, client, lines };
  }

  step(count = 1) {
    this.network.step(this.games, count);
  }
}

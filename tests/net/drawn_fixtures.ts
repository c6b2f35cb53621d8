/** A server at 60 Hz and a client at another frame rate, for tests of what the client draws. */
import {
  actions,
  columns,
  type Entity,
  type Feature,
  Game,
  type GameBuilder,
  Schedules,
  type World,
} from "@basalt/core";
import {
  LocalNetwork,
  type LocalNetworkOptions,
  NetClient,
  type NetClientOptions,
  NetServer,
  protocol,
  type ProtocolOptions,
  type Transport,
} from "@basalt/core/net";
import {
  currentView,
  drawnPoseOf,
  installInterpolation,
  markTeleported,
  Transform,
} from "@basalt/scene";
import { assert } from "@std/assert";

export const Action = actions("Action", ["moveX", "blink"]);
export const Pilot = columns("Pilot", { seat: "u16" });
export const Named = columns("Named", { name: "u16" });

export function fly(world: World): void {
  world.query(Pilot, Transform).each((pilot, { seat }, at) => {
    at.x += 6 * world.axes(Action, seat).value("moveX") * world.dt;
    const blink = world.axes(Action, seat).delta("blink");
    at.x += blink;
    if (blink !== 0) markTeleported(world, pilot);
  });
}

function installPilots(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, fly);
}

export interface SessionOptions {
  readonly protocol?: ProtocolOptions;
  readonly network?: LocalNetworkOptions;
  readonly smoothing?: NetClientOptions["smoothing"];
  readonly features?: readonly Feature[];
  readonly clientFeatures?: readonly Feature[];
  readonly frameRate?: number;
}

/** The server has no interpolation installed. */
export class Session {
  readonly host: Game;
  readonly game: Game;
  readonly client: NetClient;
  readonly network: LocalNetwork;
  readonly pilot: Entity;
  readonly server: NetServer;
  transport!: Transport;
  readonly #dt: number;

  constructor(options: SessionOptions = {}) {
    const features = [installPilots, ...options.features ?? []];
    const rules = protocol("Drawn", {
      actions: [Action],
      components: [Pilot, Named, Transform],
      predict: { character: Pilot, components: [Transform], systems: [fly] },
      ...options.protocol,
    });
    this.#dt = 1 / (options.frameRate ?? 144);
    this.host = Game.boot({ features });
    this.game = Game.boot({
      features: [...features, installInterpolation(), ...options.clientFeatures ?? []],
    });
    this.network = new LocalNetwork(options.network ?? { latency: 0.08 });
    this.server = new NetServer(this.host, rules);
    this.client = new NetClient(this.game, rules, {
      connect: () => this.transport = this.network.connect(this.server),
      smoothing: options.smoothing,
    });
    this.pilot = this.host.world.spawn([Pilot({ seat: 1 }), Transform]);
  }

  /** Runs both games, and returns what `read` gives after each of the client's frames. */
  sample<Value>(seconds: number, read: () => Value): Value[] {
    return Array.from({ length: Math.round(seconds / this.#dt) }, () => {
      this.host.frame(this.#dt);
      this.game.frame(this.#dt);
      this.network.advance(this.#dt);
      return read();
    });
  }

  run(seconds: number): void {
    this.sample(seconds, () => {});
  }

  /** The client's copy of a `Named` entity. */
  find(name: number): Entity | undefined {
    const { world } = this.game;
    return world.query(Named).entities().find((entity) => world.get(entity, Named).name === name);
  }

  drawnX(entity = this.client.character!): number {
    return drawnPoseOf(this.game.world, entity).x;
  }

  /** Moves an entity on the server without a mark. */
  push(entity: Entity, distance: number): void {
    this.host.world.get(entity, Transform).x += distance;
  }

  teleport(entity: Entity, distance: number): void {
    this.push(entity, distance);
    markTeleported(this.host.world, entity);
  }

  [Symbol.dispose](): void {
    this.game.dispose();
    this.host.dispose();
  }
}

export function assertLess(smaller: number, larger: number): void {
  assert(smaller < larger, `${smaller} is not less than ${larger}`);
}

export function largestStep(samples: readonly number[]): number {
  return Math.max(...samples.slice(1).map((value, index) => Math.abs(value - samples[index])));
}

/** The places that the samples visit in turn, to the nearest millimetre. */
export function placesOf(samples: readonly number[]): number[] {
  assert(samples.length > 0);
  const places = samples.map((value) => Math.round(1000 * value) / 1000 + 0);
  return places.filter((place, index) => place !== places[index - 1]);
}

/** Where the view's camera is drawn. */
export function cameraX(world: World): number {
  const matrix = currentView(world)!.viewMatrix;
  return -(matrix[0] * matrix[12] + matrix[1] * matrix[13] + matrix[2] * matrix[14]);
}

import {
  columns,
  type Entity,
  type GameBuilder,
  NO_ENTITY,
  relation,
  Schedules,
  type World,
} from "@basalt/core";
import { protocol, type ProtocolOptions, type Transport } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { Session } from "./fixtures.ts";

export const RADIUS = 50;
export const Aim = columns("Aim", { target: "entity" });
export const Follows = relation("Follows", { onTargetDespawn: "despawn" });

export class Player {
  constructor(readonly seat = 0) {}
}
export class Label {
  constructor(public text = "") {}
}
export class Purse {
  constructor(public secret = "") {}
}
export class Friends {
  constructor(public list: Entity[] = []) {}
}
export class Shout {
  constructor(readonly text = "", readonly who: Entity[] = []) {}
}
export class Whisper {
  constructor(readonly text = "", readonly who: Entity = NO_ENTITY) {}
}
export class Notice {
  constructor(readonly text = "", readonly seat = 0) {}
}
export class Boom {
  constructor(readonly text = "", readonly x = 0) {}
}

/** The text of each event that a game has seen. */
export const heard = new WeakMap<World, string[]>();

export function installField(game: GameBuilder): void {
  const texts: string[] = [];
  heard.set(game.world, texts);
  game.register({ Player, Label, Purse, Friends, Shout, Whisper, Notice, Boom, Follows });
  game.addSystem(Schedules.fixedUpdate, function listen(world) {
    for (const type of [Shout, Whisper, Notice, Boom]) {
      for (const { text } of world.events<{ text: string }>(type)) texts.push(text);
    }
  }, { transient: true });
}

export const FIELD = {
  player: Player,
  components: [
    Player,
    Label,
    Aim,
    Follows,
    { type: Friends, entities: ["list"] },
    { type: Transform, precision: 0.01 },
    { type: Purse, to: "player" },
  ],
  events: [
    { type: Shout, entities: ["who"] },
    { type: Whisper, entities: ["who"], to: "player" },
    { type: Notice, to: "player" },
    { type: Boom, position: ({ x }: Boom) => [x, 0, 0] },
  ],
  interest: { position: Transform, radius: RADIUS },
} satisfies ProtocolOptions;

/** A session with latency and jitter, whose clients keep the bytes that they receive. */
export class Field extends Session {
  constructor(options: ProtocolOptions = {}, session: object = {}) {
    const net = protocol("Field", { ...FIELD, ...options });
    super({ features: [installField], net, latency: 0.03, jitter: 0.04, ...session });
  }

  get world(): World {
    return this.host.world;
  }

  /** Joins a client, and waits until it plays. */
  guest() {
    const received: Uint8Array[] = [];
    const wrap = (line: Transport): Transport => {
      const tap: Transport = { onmessage: null, send: (data) => line.send(data) };
      line.onclose = (event) => tap.onclose?.(event);
      line.onmessage = (event) => {
        received.push(event.data);
        tap.onmessage?.(event);
      };
      return tap;
    };
    const joined = this.join({ wrap });
    while (joined.client.status === "joining") this.step();
    const { world } = joined;
    return {
      ...joined,
      heard: heard.get(world)!,
      labels: () => labelsIn(world),
      find: (text: string) => find(world, text)!,
      wasSent: (text: string) =>
        received.some((bytes) => new TextDecoder("latin1").decode(bytes).includes(text)),
    };
  }

  spawn(text: string, x?: number, parts: object[] = [], parent?: Entity): Entity {
    const place = x === undefined ? [] : [Transform({ x })];
    const entity = this.world.spawn([new Label(text), ...place, ...parts]);
    if (parent) this.world.setParent(entity, parent);
    return entity;
  }

  move(entity: Entity, x: number): void {
    this.world.get(entity, Transform).x = x;
    this.settle();
  }

  settle(): void {
    this.step(20);
  }
}

export function labelsIn(world: World): string[] {
  return world.query(Label).entities().map((entity) => world.get(entity, Label).text).sort();
}

export function find(world: World, text: string): Entity | undefined {
  return world.query(Label).eachUntil((_entity, label) => label.text === text);
}

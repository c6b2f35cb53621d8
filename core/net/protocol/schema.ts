import type { Class, ColumnShape, ComponentType } from "../../ecs/component/component.ts";
import { layoutOf } from "../../ecs/component/layout.ts";
import type { Store } from "../../ecs/component/store.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import { attempt, checkOptions, refuse, show } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { Hasher } from "../../history/graph/hasher.ts";
import type { Actions } from "../../loop/input/input.ts";
import { defaultsOf } from "../../ecs/registry/migration.ts";
import { isUserClass } from "../../ecs/registry/user_class.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import type { GameLoop } from "../../loop/game_loop.ts";
import type { World } from "../../game/world.ts";
import { ecsOf, loopOf } from "../../game/layers.ts";
import { type Channel, fullMask } from "./channel.ts";
import { ClassChannel, InstanceSerializer, ResourceChannel } from "./class_channel.ts";
import { ColumnChannel } from "./column_channel.ts";
import { ParentChannel } from "./parent_channel.ts";
import { Precision } from "./precision.ts";
import type { Protocol, ReplicatedEvent, ReplicatedType } from "./protocol.ts";
import {
  checkComponentRecipients,
  checkEventRecipients,
  checkInterestPosition,
} from "./recipients.ts";
import { RelationChannel } from "./relation_channel.ts";
import { StateChannel } from "./state_channel.ts";

export interface EventChannel extends ReplicatedEvent {
  readonly serializer: InstanceSerializer;
}

/** A protocol resolved against one run of a game. A run starts at a boot or a restart. */
export class Schema {
  readonly ecs: Ecs;
  readonly loop: GameLoop;
  readonly actions: readonly Actions[];
  readonly components: readonly Channel[];
  readonly parents: Channel;
  /** The live channels, which are sent in every update, followed by those sent only on joining. */
  readonly channels: readonly Channel[];
  readonly resources: readonly Channel[];
  readonly states: readonly StateChannel[];
  /** The number of live channels at the start of `channels`. */
  readonly liveCount: number;
  /** By channel index: its precision, its option `to`, and how an error names that option. */
  readonly precisions: readonly (Precision | undefined)[];
  readonly recipients: readonly ReplicatedType["to"][];
  readonly recipientNames: readonly string[];
  /** The indexes of the live channels without `to`, and of those with it. */
  readonly publicIndexes: readonly number[];
  readonly privateIndexes: readonly number[];
  /** Whether clients may get different entities, components or events. */
  readonly isPerClient: boolean;
  /** The store of the component that marks a player. */
  readonly playerStore: Store | undefined;
  readonly events: readonly EventChannel[];
  /** The channels of a client's own character, which it receives without rounding. */
  readonly predicted: readonly Channel[];
  /** Everything that the server and the client must agree on, one line per item. */
  readonly lines: readonly string[];
  readonly fingerprint: string;

  static of(action: string, game: Game, protocol: Protocol): Schema {
    if (typeof game?.watch !== "function") refuse(action, "the game", "a Game", game);
    if (game.disposed) throw new Error(`Cannot ${action}: the game was disposed`);
    if (typeof protocol?.name !== "string" || typeof protocol !== "object") {
      refuse(action, "the protocol", "what protocol() gave", protocol);
    }
    return attempt(action, () => new Schema(game.world, protocol));
  }

  constructor(readonly world: World, readonly protocol: Protocol) {
    this.ecs = ecsOf(world);
    this.loop = loopOf(world);
    const { predict } = protocol;
    const components = this.#optionsOf(protocol.components, [
      ...COMPONENT_OPTIONS,
      "precision",
      "to",
    ]);
    const resources = this.#optionsOf(protocol.resources, [
      ...COMPONENT_OPTIONS,
      "precision",
      "onJoin",
    ]);
    const optionsByChannel = new Map<Channel, ReplicatedType>();
    const withOptions = (channel: Channel, options: ReplicatedType): Channel => {
      optionsByChannel.set(channel, options);
      return channel;
    };
    const resourcesBy = (onJoin: boolean): Channel[] =>
      resources.filter((options) => onJoin === (options.onJoin ?? false))
        .map((options) =>
          withOptions(new ResourceChannel(world, options.type as Class, options), options)
        );

    this.actions = protocol.actions ?? [];
    this.components = components.map((options) =>
      withOptions(componentChannel(world, options), options)
    );
    this.parents = new ParentChannel(world);
    this.states = (protocol.states ?? []).map((set) => new StateChannel(world, set));
    const liveResources = resourcesBy(false);
    const joinResources = resourcesBy(true);
    const live = [this.parents, ...this.components, ...liveResources, ...this.states];
    this.resources = [...liveResources, ...joinResources];
    this.channels = [...live, ...joinResources];
    this.liveCount = live.length;
    this.events = this.#optionsOf<ReplicatedEvent>(protocol.events, EVENT_OPTIONS)
      .map((options) => eventChannel(world, protocol, options));

    const options = this.channels.map((channel) => optionsByChannel.get(channel));
    this.precisions = options.map((each, index) => each && precisionOf(this.channels[index], each));
    this.recipients = options.map((each) => each?.to);
    this.recipientNames = options.map((each) => `the function "to" of ${each?.type.name}`);
    this.publicIndexes = [...live.keys()].filter((index) => !this.recipients[index]);
    this.privateIndexes = [...live.keys()].filter((index) => this.recipients[index]);
    this.isPerClient = protocol.interest !== undefined || this.privateIndexes.length > 0 ||
      this.events.some(({ to }) => to !== undefined);
    checkComponentRecipients(protocol, components, this.components);
    checkInterestPosition(protocol, (type) => this.#fieldsOf(type));

    const sharedChannelOf = (type: ComponentType): Channel | undefined =>
      this.components[components.findIndex((options) => options.type === type)];
    this.predicted = this.#optionsOf(predict?.components, COMPONENT_OPTIONS).map((options) => {
      const shared = sharedChannelOf(options.type);
      if (shared && Object.keys(options).length > 1) {
        throw new TypeError(`${options.type.name} takes its options under components alone`);
      }
      return shared ?? componentChannel(world, options);
    });
    if (predict) this.#checkPrediction(sharedChannelOf(predict.character));
    if (
      protocol.player !== undefined && !sharedChannelOf(protocol.player)?.fields.includes("seat")
    ) {
      throw new TypeError("player must be among the components, and have a seat field");
    }
    const player = protocol.player ?? predict?.character;
    this.playerStore = player && this.ecs.stores.of(player);

    this.lines = this.#describe();
    this.fingerprint = new Hasher().text(this.lines.join("\n")).finish().hex();
  }

  /** The entity that each seat controls. Without prediction, that is its player. */
  characters(): Map<number, Entity> {
    return this.#bySeat(this.protocol.predict?.character ?? this.protocol.player);
  }

  /** The player of each seat. */
  players(): Map<number, Entity> {
    return this.#bySeat(this.protocol.player ?? this.protocol.predict?.character);
  }

  /**
   * The mask of a channel's predicted fields, including those predicted through a prefab or one of
   * its members.
   */
  predictedMask(channel: Channel): number {
    if (this.predicted.includes(channel)) return fullMask(channel);
    const predicted = this.predicted.flatMap(({ columns = [] }) => columns);
    return (channel.columns ?? [])
      .reduce((mask, column, field) => predicted.includes(column) ? mask | 1 << field : mask, 0);
  }

  #bySeat(type: Protocol["player"]): Map<number, Entity> {
    const bySeat = new Map<number, Entity>();
    if (type === undefined) return bySeat;
    this.world.query(type as ColumnShape<{ seat: "u16" }>).simulated().each((entity, { seat }) => {
      if (!bySeat.has(seat)) bySeat.set(seat, entity);
    });
    return bySeat;
  }

  #fieldsOf(type: Class): string[] {
    const registration = this.ecs.registry.byType.get(type);
    return registration ? Object.keys(defaultsOf(registration)) : [];
  }

  #optionsOf<T extends { readonly type: ComponentType } = ReplicatedType>(
    entries: readonly (ComponentType | T)[] = [],
    known: readonly string[],
  ): T[] {
    const list = entries.map((entry) =>
      (entry?.constructor === Object ? entry : { type: entry }) as T
    );
    list.forEach((options, index) => {
      const { type } = options;
      if (!layoutOf(type) && !isUserClass(type)) throw new TypeError(`${show(type)} is not a type`);
      checkOptions(`replicate ${type.name}`, options, ["type", ...known]);
      if (this.ecs.registry.isTransient(type)) {
        throw new TypeError(`${type.name} is transient, and only simulation replicates`);
      }
      if (list.findIndex((other) => other.type === type) < index) {
        throw new TypeError(`${type.name} is listed twice`);
      }
    });
    return list;
  }

  #checkPrediction(character: Channel | undefined): void {
    if (!character?.fields.includes("seat")) {
      throw new TypeError("predict.character must be among the components, and have a seat field");
    }
    const { records } = this.loop.scheduler;
    for (const system of this.protocol.predict!.systems) {
      if (records.some(({ run }) => run === system)) continue;
      throw new TypeError(`no feature adds the predicted system ${show(system)}`);
    }
  }

  #describe(): string[] {
    const { registry } = this.ecs;
    const { clock } = this.loop;
    const { name, version } = this.protocol;
    const registered = [...registry.classes.values()]
      .filter(({ type }) => !registry.isTransient(type))
      .map((each) => `the registered type ${each.name} ${each.version}`).sort();
    return [
      `the protocol ${name} ${version}`,
      `a fixed delta of ${clock.fixedDelta}`,
      ...this.actions.map((list) => `the actions ${list.name} (${list.names.join(", ")})`),
      ...this.channels.map(({ description }) => `replicated ${description}`),
      ...this.precisions.flatMap((precision) => precision?.description ?? []),
      ...this.predicted.map(({ description }) => `predicted ${description}`),
      ...this.events.map(({ serializer }) => `the event ${serializer.description}`),
      ...(this.protocol.streams ?? []).map((stream) => `the stream ${stream.name}`),
      ...registered,
    ];
  }
}

const COMPONENT_OPTIONS = ["fields", "entities", "interpolate"];
const EVENT_OPTIONS = ["entities", "predicted", "to", "position"];

function precisionOf(channel: Channel, options: ReplicatedType): Precision | undefined {
  if (options.precision === undefined) return undefined;
  if (!options.onJoin) return new Precision(channel, options);
  throw new TypeError(`${options.type.name} is sent only on joining, so it takes no precision`);
}

function componentChannel(world: World, options: ReplicatedType): Channel {
  const layout = layoutOf(options.type);
  if (layout?.relation) return new RelationChannel(world, layout.relation, options);
  return layout
    ? new ColumnChannel(world, layout, options)
    : new ClassChannel(world, options.type as Class, options);
}

function eventChannel(world: World, protocol: Protocol, options: ReplicatedEvent): EventChannel {
  if (options.predicted && !options.entities?.length) {
    throw new TypeError(
      `${options.type.name} is predicted, so it needs entities that say whose it is`,
    );
  }
  const serializer = new InstanceSerializer(world, options.type, options);
  checkEventRecipients(protocol, options, serializer.fields);
  return { ...options, serializer };
}

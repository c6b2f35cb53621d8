import type { Entity, World } from "@basalt/core";
import { checkName, checkNonNegative, checkOptions, show } from "@basalt/core/support";
import { NodeRef } from "../node/node_ref.ts";
import { labelOf } from "../stage/label.ts";
import { StageInternals } from "../stage/stage_internals.ts";
import {
  type AnimationAction,
  type AnimationClip,
  AnimationMixer,
  type Object3D,
} from "../three.ts";

/** Options for {@linkcode Animator.play}. */
export interface PlayOptions {
  /** How many game seconds the cross-fade takes. By default 0.2. The first clip needs none. */
  readonly fade?: number;
  /** Whether it repeats, as it does by default, or stays on its last pose. */
  readonly loop?: boolean;
  /** By default 1. */
  readonly speed?: number;
  /** Starts it from the beginning even if it is playing. */
  readonly restart?: boolean;
}

interface Playing {
  time: number;
  weight: number;
  speed: number;
  loop: boolean;
  hasEnded: boolean;
  /** Absent until it has been played on a node. */
  action: AnimationAction | undefined;
}

/** A node's mixer remembers its rest pose, so it must outlast any one `Animator`. */
interface NodeMixer {
  readonly mixer: AnimationMixer;
  /** The one whose clips it is playing. */
  animator: Animator | undefined;
}

const mixers = new WeakMap<Object3D, NodeMixer>();

/** These are set in the class, which alone can see its private fields. */
let advance: (animator: Animator, node: Object3D, dt: number) => string | undefined;
let endFade: (animator: Animator) => void;
let copyProgress: (from: Animator, to: Animator) => void;
let hasHadNode: (animator: Animator) => boolean;

/**
 * The transient component that plays the clips in the `animations` of an entity's `NodeRef`, on game time.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Animator, installRender, NodeRef } from "@basalt/render";
 * import * as THREE from "@basalt/render/three";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * const door = new THREE.Group();
 * const rise = new THREE.NumberKeyframeTrack(".position[y]", [0, 1], [0, 2]);
 * door.animations = [new THREE.AnimationClip("open", 1, [rise])];
 * using game = Game.boot({ features: [installRender()] });
 * game.world.spawn([NodeRef(door), new Animator("open", { loop: false })]);
 * game.step(30);
 * assertAlmostEquals(door.position.y, 1);
 * ```
 */
export class Animator {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  readonly #playing = new Map<string, Playing>();
  #clip: string | undefined;
  #fadeLeft = 0;
  #hasHadNode = false;

  static {
    advance = (animator, node, dt) => animator.#advance(node, dt);
    hasHadNode = (animator) => animator.#hasHadNode;
    endFade = (animator) => animator.#fadeLeft = 0;
    copyProgress = (from, to) => {
      to.#clip = from.#clip;
      to.#fadeLeft = from.#fadeLeft;
      to.#playing.clear();
      for (const [name, playing] of from.#playing) to.#playing.set(name, { ...playing });
    };
  }

  /** Makes one that plays a clip, or as yet none. */
  constructor(clip?: string, options?: PlayOptions) {
    if (clip !== undefined) this.play(clip, options);
  }

  /** The clip that is playing, or fading in. */
  get clip(): string | undefined {
    return this.#clip;
  }

  /** How many seconds into that clip it is. Set it to keep a clip in step with the game's own timer. */
  get time(): number {
    return this.#current?.time ?? 0;
  }

  set time(time: number) {
    checkNonNegative("seek in a clip", "time", time);
    if (this.#current) this.#current.time = time;
  }

  /** Whether a clip that does not loop has reached its end. */
  get hasEnded(): boolean {
    return this.#current?.hasEnded ?? false;
  }

  /** Fades to a clip. For the one that is playing it only sets the options, so it may be called every frame. */
  play(clip: string, options: PlayOptions = {}): void {
    const action = "play a clip";
    checkName(action, clip);
    checkOptions(action, options, ["fade", "loop", "speed", "restart"]);
    const { fade = 0.2, loop = true, speed = 1, restart = false } = options;
    checkNonNegative(action, "fade", fade);
    checkNonNegative(action, "speed", speed);
    const isNew = clip !== this.#clip;
    if (isNew) this.#fadeLeft = fade;
    this.#clip = clip;
    let playing = this.#playing.get(clip);
    if (!playing) {
      playing = { time: 0, weight: 0, speed, loop, hasEnded: false, action: undefined };
      this.#playing.set(clip, playing);
    }
    playing.speed = speed;
    playing.loop = loop;
    // A loop that is still fading out goes on from where it is, or it would jump.
    if (restart || isNew && !loop) {
      playing.time = 0;
      playing.hasEnded = false;
    }
  }

  get #current(): Playing | undefined {
    return this.#playing.get(this.#clip!);
  }

  /** Gives the name of a clip that the node lacks, which it then forgets. */
  #advance(node: Object3D, dt: number): string | undefined {
    this.#hasHadNode = true;
    const shared = mixerOf(node);
    const { mixer } = shared;
    let haveClipsChanged = shared.animator !== this;
    let missing: string | undefined;
    for (const [name, playing] of this.#playing) {
      const clip = clipNamed(node, name);
      if (!clip) {
        this.#playing.delete(missing = name);
        haveClipsChanged = true;
        continue;
      }
      const action = mixer.clipAction(clip);
      haveClipsChanged ||= action !== playing.action;
      playing.action = action;
      advanceTime(playing, clip.duration, dt);
    }
    haveClipsChanged = this.#fade(dt) || haveClipsChanged;
    // With nothing to play yet, the node stays as it is.
    if (this.#playing.size === 0) return missing;

    // Back to rest, so that what the new clips do not move keeps nothing of the old ones.
    if (haveClipsChanged) mixer.stopAllAction();
    shared.animator = this;
    for (const { action, time, weight } of this.#playing.values()) {
      action!.play();
      action!.time = time;
      action!.weight = weight;
    }
    mixer.update(0);
    return missing;
  }

  /**
   * Shifts weight to the current clip, and says whether any clip has faded out. The weights always
   * add up to 1, since three.js would make up a shortfall with the rest pose.
   */
  #fade(dt: number): boolean {
    const current = this.#current;
    let total = 0;
    for (const { weight } of this.#playing.values()) total += weight;
    let share = total === 0 || dt >= this.#fadeLeft ? 1 : dt / this.#fadeLeft;
    this.#fadeLeft = share === 1 ? 0 : this.#fadeLeft - dt;
    // The node lacks the clip that was asked for, so the earlier ones go on.
    if (!current) share = 0;

    const count = this.#playing.size;
    for (const [name, playing] of this.#playing) {
      const weight = total === 0 ? 0 : playing.weight / total;
      playing.weight = weight + share * (Number(playing === current) - weight);
      if (playing.weight === 0 && playing !== current) this.#playing.delete(name);
    }
    return this.#playing.size < count;
  }
}

function mixerOf(node: Object3D): NodeMixer {
  let shared = mixers.get(node);
  if (!shared) mixers.set(node, shared = { mixer: new AnimationMixer(node), animator: undefined });
  return shared;
}

function clipNamed({ animations }: Object3D, name: string): AnimationClip | undefined {
  for (const clip of animations) if (clip.name === name) return clip;
}

function advanceTime(playing: Playing, duration: number, dt: number): void {
  const time = playing.time + playing.speed * dt;
  playing.hasEnded = !playing.loop && time >= duration;
  playing.time = playing.loop && duration > 0 ? time % duration : Math.min(time, duration);
}

/** What one game's animations need in order to follow its timeline. */
export class Animations {
  static readonly transient = true;
  /** True from a jump until game time passes. A fade would otherwise hold the pose that was left. */
  hasJumped = false;
  /** The animators that were last posed, each with its entity's parent, or else the entity. */
  readonly animators: Animator[] = [];
  readonly owners: Entity[] = [];

  /** After a query of the timeline, has each animator that `dress` made anew go on from the old one. */
  resumeReplaced(world: World): void {
    const present = new Set<Animator>();
    world.query(Animator).each((_entity, animator) => void present.add(animator));
    const replaced = new Map<Entity, Animator[]>();
    this.animators.forEach((animator, index) => {
      const owner = this.owners[index];
      if (!present.has(animator)) replaced.set(owner, [...replaced.get(owner) ?? [], animator]);
    });
    world.query(Animator, NodeRef).each((entity, animator) => {
      if (hasHadNode(animator)) return;
      const old = replaced.get(world.parentOf(entity) ?? entity)?.shift();
      if (old) copyProgress(old, animator);
    });
  }
}

/** Poses each animated node, `dt` seconds on. */
export function animate(world: World, dt: number = world.dt): void {
  const internals = world.resource(StageInternals);
  const animations = world.resource(Animations);
  const { animators, owners } = animations;
  let count = 0;
  if (dt > 0) animations.hasJumped = false;
  world.query(Animator, NodeRef).each((entity, animator, { node }) => {
    animators[count] = animator;
    owners[count++] = world.parentOf(entity) ?? entity;
    if (animations.hasJumped) endFade(animator);
    const missing = advance(animator, node, dt);
    if (missing === undefined) return;
    const names = node.animations.map(({ name }) => name).join(", ") || "none";
    internals.failure ??= new Error(
      `Cannot play ${show(missing)} on ${labelOf(world, entity)}: ` +
        `its node has no such clip. It has ${names}`,
    );
  });
  animators.length = owners.length = count;
  world.query(Animator).without(NodeRef).each((entity, animator) => {
    if (hasHadNode(animator)) return;
    internals.failure ??= new Error(
      `Cannot animate ${labelOf(world, entity)}: it has an Animator, but no NodeRef. ` +
        "Put both on one entity, as in attach([NodeRef(model), new Animator(clip)])",
    );
  });
}

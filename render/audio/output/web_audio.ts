/**
 * The parts of Web Audio and of the page that this package uses. They are declared here so that a
 * server whose rules call `playSound` type-checks without TypeScript's DOM library.
 *
 * @module
 */

export interface AudioBuffer {
  readonly duration: number;
  readonly numberOfChannels: number;
  getChannelData(channel: number): Float32Array;
}

export interface AudioParam {
  value: number;
  setValueAtTime(value: number, time: number): void;
  setTargetAtTime(target: number, time: number, timeConstant: number): void;
  linearRampToValueAtTime(value: number, time: number): void;
  cancelScheduledValues(time: number): void;
}

export interface AudioNode {
  readonly context: BaseAudioContext;
  channelCount: number;
  channelCountMode: string;
  connect(destination: AudioNode): AudioNode;
  disconnect(): void;
}

type NodeWith<Param extends string> = AudioNode & Readonly<Record<Param, AudioParam>>;

export type GainNode = NodeWith<"gain">;

export interface AudioBufferSourceNode extends NodeWith<"playbackRate"> {
  buffer: AudioBuffer;
  loop: boolean;
  onended: () => void;
  start(time: number, offset: number): void;
  stop(time?: number): void;
}

export interface BaseAudioContext {
  readonly currentTime: number;
  readonly state: string;
  readonly destination: AudioNode;
  createBufferSource(): AudioBufferSourceNode;
  createDynamicsCompressor(): NodeWith<"threshold" | "ratio" | "knee" | "attack" | "release">;
  createGain(): GainNode;
  createStereoPanner(): NodeWith<"pan">;
  createWaveShaper(): AudioNode & { curve: Float32Array };
  decodeAudioData(bytes: ArrayBuffer): Promise<AudioBuffer>;
}

export interface AudioContext extends BaseAudioContext {
  resume(): Promise<void>;
  suspend(): Promise<void>;
}

interface Platform extends Partial<EventTarget> {
  readonly AudioContext?: new () => AudioContext;
  readonly OfflineAudioContext?: new (
    channels: number,
    length: number,
    sampleRate: number,
  ) => BaseAudioContext;
  readonly document?: EventTarget & { readonly hidden: boolean };
  readonly navigator?: { readonly userActivation?: { readonly hasBeenActive: boolean } };
}

export const platform = globalThis as unknown as Platform;

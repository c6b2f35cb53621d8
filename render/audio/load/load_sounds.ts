import { checkName, checkOptions, messageOf, refuse, show } from "@basalt/core/support";
import { contextOf } from "../output/device.ts";
import { type AudioBuffer, type BaseAudioContext, platform } from "../output/web_audio.ts";
import { checkFile } from "./check_file.ts";
import { download, isFreeToRead, lacksBase, resolve } from "./read_file.ts";
import { type Clip, clipOf, type Sounds, SoundTable } from "./sounds.ts";

/** A sound's URL, its path from `base`, its file's bytes, or an `AudioBuffer`. */
export type SoundFile = string | URL | Uint8Array | ArrayBuffer | {
  getChannelData(channel: number): Float32Array;
};

/** Options for {@linkcode loadSounds}. */
export interface LoadSoundsOptions {
  /**
   * What paths start from, typically `import.meta.url`. By default the page's URL. Deno has no page,
   * so there a relative path with no `base` is not checked, and only its name is kept.
   */
  readonly base?: string | URL;
  /** Ends the load, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Is called with none loaded, and then after each file. */
  readonly onProgress?: (progress: { readonly loaded: number; readonly total: number }) => void;
  /** The Web Audio context that decodes the files. By default the platform's decoder, if it has one. */
  readonly context?: { readonly currentTime: number };
}

const ACTION = "load sounds";
const SAMPLE_RATE = 48_000;

/**
 * Loads WAV, Ogg and MP3 files, by the names that the game will use. It needs no gesture. If a file
 * is missing or damaged, it rejects with an error that names the file.
 *
 * Without Web Audio, as in Deno, nothing is decoded and no permission is needed. A local file is
 * still checked if `base` locates it and the program already has permission to read it.
 *
 * ```ts ignore
 * const sounds = await loadSounds({ step: "step.ogg" }, { base: import.meta.url });
 * using game = Game.boot({ features: [installAudio({ sounds })] });
 * ```
 */
export async function loadSounds(
  files: Readonly<Record<string, SoundFile>>,
  options: LoadSoundsOptions = {},
): Promise<Sounds> {
  checkOptions(ACTION, options, ["base", "signal", "onProgress", "context"]);
  const entries = entriesOf(files);
  const { base, onProgress } = options;
  const decoder = contextOf(ACTION, options.context) ?? platformDecoder();
  if (onProgress !== undefined && typeof onProgress !== "function") {
    refuse(ACTION, "onProgress", "a function", onProgress);
  }
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...options.signal ? [options.signal] : []]);
  signal.throwIfAborted();

  const total = entries.length;
  let loaded = 0;
  onProgress?.({ loaded, total });
  const clips = await Promise.all(entries.map(async ([name, file]) => {
    const clip = await loadClip(file, base, decoder, signal).catch((cause) => {
      const message = `Cannot load the sound ${show(name)}${originOf(file)}: ${messageOf(cause)}`;
      failure.abort(new Error(message, { cause }));
      return undefined;
    });
    signal.throwIfAborted();
    onProgress?.({ loaded: ++loaded, total });
    return [name, clip] as const;
  }));
  return new SoundTable(new Map(clips));
}

function entriesOf(files: Readonly<Record<string, SoundFile>>): [string, SoundFile][] {
  if (typeof files !== "object" || files === null || Symbol.iterator in files) {
    refuse(ACTION, "the first argument", "an object of names and files", files);
  }
  const entries = Object.entries(files);
  for (const [name, file] of entries) {
    checkName(ACTION, name);
    const isBytes = file instanceof Uint8Array || file instanceof ArrayBuffer;
    if (isPath(file) || isBytes || isDecoded(file)) continue;
    refuse(ACTION, show(name), "a URL, a path, bytes or an AudioBuffer", file);
  }
  return entries;
}

/** An offline context decodes without a gesture, and holds no device. */
function platformDecoder(): BaseAudioContext | undefined {
  return platform.OfflineAudioContext && new platform.OfflineAudioContext(1, 1, SAMPLE_RATE);
}

function isPath(file: SoundFile): file is string | URL {
  return typeof file === "string" || file instanceof URL;
}

function isDecoded(file: SoundFile): file is AudioBuffer {
  return typeof (file as AudioBuffer | undefined)?.getChannelData === "function";
}

function originOf(file: SoundFile): string {
  const isNamed = isPath(file) && !/^(data|blob):/.test(String(file));
  return isNamed ? ` from ${JSON.stringify(String(file))}` : "";
}

async function loadClip(
  file: SoundFile,
  base: string | URL | undefined,
  decoder: BaseAudioContext | undefined,
  signal: AbortSignal,
): Promise<Clip | undefined> {
  if (isDecoded(file)) return clipOf(file);
  let bytes: ArrayBuffer;
  if (isPath(file)) {
    if (!decoder && lacksBase(file, base)) return undefined;
    const url = resolve(file, base);
    if (!decoder && !isFreeToRead(url)) return undefined;
    bytes = await download(url, signal);
  } else {
    // Decoding detaches its input, so the caller's bytes are copied.
    bytes = new Uint8Array(file as ArrayBuffer).slice().buffer;
  }
  if (decoder) return await decode(bytes, decoder);
  checkFile(bytes);
  return undefined;
}

async function decode(bytes: ArrayBuffer, decoder: BaseAudioContext): Promise<Clip> {
  try {
    return clipOf(await decoder.decodeAudioData(bytes));
  } catch (cause) {
    const reason = messageOf(cause);
    throw new Error(`the file is damaged, or this platform cannot decode it (${reason})`, {
      cause,
    });
  }
}

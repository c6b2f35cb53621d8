/** Encodes a tone in each format that a game may load. */
import { createMp3Encoder, createOggEncoder } from "wasm-media-encoders";
import wavefile from "wavefile";
import { sine } from "./fixtures.ts";

const RATE = 44_100;
export const FILE_HERTZ = { wav: 400, ogg: 1000, mp3: 2200 };

type Encoder = Awaited<ReturnType<typeof createMp3Encoder | typeof createOggEncoder>>;

function compress(encoder: Encoder, hertz: number): Uint8Array<ArrayBuffer> {
  encoder.configure({ sampleRate: RATE, channels: 1 });
  return Uint8Array.from([...encoder.encode([sine(hertz, 1, RATE)]), ...encoder.finalize()]);
}

export async function encodeFiles(): Promise<Record<string, Uint8Array<ArrayBuffer>>> {
  const wave = new wavefile.WaveFile();
  wave.fromScratch(1, RATE, "32f", sine(FILE_HERTZ.wav, 1, RATE));
  return {
    wav: Uint8Array.from(wave.toBuffer()),
    ogg: compress(await createOggEncoder(), FILE_HERTZ.ogg),
    mp3: compress(await createMp3Encoder(), FILE_HERTZ.mp3),
  };
}

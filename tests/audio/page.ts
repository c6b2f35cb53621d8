/** A page that asks for sounds before any gesture. `tests/play/audio_test.ts` listens to it. */
import { AudioMixer, installAudio, loadSounds, playSound, SoundSource } from "@basalt/audio";
import { Game } from "@basalt/core";

const sounds = await loadSounds({ wav: "tone.wav", ogg: "tone.ogg", mp3: "tone.mp3" });
const errors: string[] = [];
for (const file of ["gone.ogg", "damaged.ogg"]) {
  await loadSounds({ bad: file }).catch((error) => errors.push(error.message));
}

const game = Game.boot({ features: [installAudio({ sounds })] });
const { world } = game;
world.resource(AudioMixer).playMusic("ogg", { volume: 0.5 });
world.spawn([new SoundSource("mp3", { loop: true, volume: 0.5 })]);
playSound(world, "wav", { pitch: 0.5 });
document.body.style.height = "100vh";
document.body.onclick = () => playSound(world, "wav");

const loop = { isStopped: false };

function frame(): void {
  if (game.disposed) return;
  if (!document.hidden && !loop.isStopped) game.step();
  requestAnimationFrame(frame);
}
frame();
Object.assign(globalThis, { game, loop, errors, playSound });
console.log("Ready");

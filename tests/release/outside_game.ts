/**
 * A user's game, which a test copies out of the repository: crates fall on hills, a guest watches them,
 * and workers play it again. It writes game.png, and prints what it found as JSON.
 */
import { installAudio, playSound } from "@basalt/audio";
import { screenshot } from "@basalt/backend/testing";
import { runSeeds } from "@basalt/core/batch";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { installRender } from "@basalt/render";
import { burst, installParticles, particleEffect } from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { installVoxelRender } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { boot, Crate, STEPS } from "./outside_rules.ts";

using host = boot(7, [
  installRender(),
  installVoxelRender(),
  installParticles(),
  installAudio({ sounds: ["thud"] }),
]);
using guest = boot(7);
const { world } = host;
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(3, 5, 2);
world.resource(THREE.Scene).add(sun, new THREE.HemisphereLight(0xcfe6ff, 0x554433, 1));
world.spawn([Transform.from({ x: 8, y: 20, z: 24, lookAt: [8, 8, 8] }), Camera], {
  transient: true,
});
for (const parent of world.query(Crate).entities()) {
  const look = Renderable.from({ mesh: "box", material: "unlit", color: 0xff0000 });
  world.spawn([Transform, look], { parent, transient: true });
  playSound(world, "thud", { at: parent });
}

const CRATES = protocol("Crates", { components: [Crate, Transform] });
const server = new NetServer(host, CRATES);
const network = new LocalNetwork({ latency: 0.05 });
new NetClient(guest, CRATES, { connect: () => network.connect(server) });
network.step([host, guest], STEPS);

const module = new URL("./outside_rules.ts", import.meta.url);
const [batch] = await runSeeds<number[]>({ module, seeds: [7], workers: 1 });
const [onHost, onGuest] = [host, guest].map(({ world }) =>
  world.query(Crate).entities().map((crate) => world.get(crate, Transform).y)
);
burst(world, particleEffect(), { at: [8, 18, 8], count: 5 });
await Deno.writeFile("game.png", await screenshot(host, { width: 320, height: 180 }));
console.log(JSON.stringify({ onHost, onGuest, batch }));

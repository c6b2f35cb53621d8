import { assertPicture } from "@basalt/backend/testing";
import { bootCave, bootSunset, bootWaterfall } from "./wilderness_scenes.ts";

const SCENES = { cave: bootCave, sunset: bootSunset, waterfall: bootWaterfall };

for (const [name, boot] of Object.entries(SCENES)) {
  Deno.test(`the ${name} looks as it does in the manual`, async () => {
    using game = boot();
    await assertPicture(game, new URL(`../../docs/pictures/${name}.png`, import.meta.url));
  });
}

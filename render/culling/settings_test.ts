import { assertThrows } from "@std/assert";
import { installCulling } from "./install_culling.ts";

Deno.test("bad options are refused at the call", () => {
  const mistakes: [unknown, string][] = [
    [null, "the options must be an object"],
    [{ margin: 1 }, 'there is no option "margin"'],
    [{ renderRadiusMultiplier: 0.9 }, "renderRadiusMultiplier must be a finite number, 1 or more"],
    [{ activeRadiusMultiplier: NaN }, "activeRadiusMultiplier must be"],
    [{ hysteresisMargin: -1 }, "hysteresisMargin must be a finite number, 0 or more"],
    [{ activeDistance: "50" }, "activeDistance must be"],
  ];
  for (const [options, cause] of mistakes) {
    assertThrows(() => installCulling(options as never), Error, `Cannot install culling: ${cause}`);
  }
});

/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { assertEquals, assertNotEquals } from "@std/assert";
import { Ending, useNotice } from "../../examples/common/widgets.tsx";
import { define } from "./page.ts";
import { Rig } from "./rig.ts";

/** The first random numbers of two games that Play again starts, at different times. */
async function openingsAt(address: string): Promise<number[]> {
  await using rig = new Rig([]);
  define(rig.document, { URL: address });
  rig.mount(rig.game, <Ending title="Over" />);
  const openings = [];
  for (let games = 0; games < 2; games++) {
    await new Promise((resolve) => setTimeout(resolve, 3));
    rig.click("Play again");
    openings.push(rig.game.world.random.next());
  }
  return openings;
}

Deno.test("Play again takes a new seed, unless the page names one", async () => {
  assertNotEquals(...await openingsAt("http://localhost/"));
  assertEquals(...await openingsAt("http://localhost/?seed=4"));
});

Deno.test("a notice ends with its game", async () => {
  function Notices() {
    const [notice, show] = useNotice();
    return [notice, <button key="wave" type="button" onClick={() => show("Wave 9")}>Send</button>];
  }
  await using rig = new Rig([]);
  rig.mount(rig.game, <Notices />);
  rig.click("Send");
  rig.frame();
  assertEquals(rig.texts("[role=status]"), ["Wave 9"]);
  rig.do(() => rig.game.restart());
  assertEquals(rig.texts("[role=status]"), []);
});

/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { assertEquals } from "@std/assert";
import { useNotice } from "../../examples/common/widgets.tsx";
import { Rig } from "./rig.ts";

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

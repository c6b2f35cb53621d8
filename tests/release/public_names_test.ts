/** A published name is permanent, so none may be added or removed by accident. */
import { assertEquals } from "@std/assert";
import { LIST, publicNames } from "./public_names.ts";

Deno.test("the packages export the names in public_names.txt, and no others", async () => {
  const listed = new Set(Deno.readTextFileSync(LIST).trim().split(/\r?\n/));
  const exported = new Set(await publicNames());
  assertEquals(
    { added: [...exported.difference(listed)], removed: [...listed.difference(exported)] },
    { added: [], removed: [] },
    "If you mean these changes, run: deno run -A tests/release/public_names.ts",
  );
});

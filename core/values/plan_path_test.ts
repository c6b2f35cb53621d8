import { assertEquals } from "@std/assert";
import { repeat, select, sequence } from "./plan.ts";
import { advance, descend, iterationAt, nodeAt, pathProblem } from "./plan_path.ts";

const plan = sequence("a", repeat(2, "b", select("c", "d")));

Deno.test("a cursor counts the items that its branch has finished", () => {
  const path = descend(plan, []);
  const visits = [];
  do {
    visits.push(`${nodeAt(plan, path, path.length).step} ${path} #${iterationAt(plan, path)}`);
    assertEquals(pathProblem(plan, path), undefined);
  } while (advance(plan, path, true));
  assertEquals(visits, ["a 0 #0", "b 1,0 #0", "c 1,1,0 #0", "b 1,2 #1", "c 1,3,0 #1"]);
});

Deno.test("a path that misses a leaf says where", () => {
  assertEquals([[1, 4], [0.5], [1], [0, 0]].map((path) => pathProblem(plan, path)), [
    "path[1] is 4, in a repeat of length 4",
    "path[0] is 0.5, in a sequence of length 2",
    "the path stops at a repeat, short of a step",
    "the path goes deeper than the plan",
  ]);
});

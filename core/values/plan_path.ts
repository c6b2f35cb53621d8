/**
 * A path is a position in a plan: one cursor for each branch from the root down to a leaf. A cursor
 * counts the items that its branch has finished, so in a repeat it keeps increasing across passes.
 * A branch with nothing to run also counts as a leaf.
 *
 * @module
 */
import { show } from "../errors/checks.ts";
import { KIND, type Plan } from "./plan.ts";

/** How many items a node runs at most. */
function lengthOf(node: Plan<unknown>): number {
  return node.children.length * (node[KIND] === "repeat" ? node.times ?? Infinity : 1);
}

function childAt<Step>(node: Plan<Step>, cursor: number): Plan<Step> {
  return node.children[cursor % node.children.length];
}

/** The node that the first `depth` cursors lead to. */
export function nodeAt<Step>(plan: Plan<Step>, path: readonly number[], depth: number): Plan<Step> {
  for (let i = 0; i < depth; i++) plan = childAt(plan, path[i]);
  return plan;
}

/** Extends a path that ends at `node` down to that node's first leaf, and returns it. */
export function descend(node: Plan<unknown>, path: number[]): number[] {
  for (; lengthOf(node) > 0; node = node.children[0]) path.push(0);
  return path;
}

/**
 * Advances past a finished leaf, and returns false if that finishes the plan. A branch always ends
 * with the result of the last item that it ran, so the same result applies at every level.
 */
export function advance(plan: Plan<unknown>, path: number[], succeeded: boolean): boolean {
  while (path.length > 0) {
    const depth = path.length - 1;
    const branch = nodeAt(plan, path, depth);
    const continues = branch[KIND] === "select" ? !succeeded : succeeded;
    if (continues && path[depth] + 1 < lengthOf(branch)) {
      descend(childAt(branch, ++path[depth]), path);
      return true;
    }
    path.pop();
  }
  return false;
}

/** The pass of the innermost repeat on a path, or 0 if there is none. */
export function iterationAt(node: Plan<unknown>, path: readonly number[]): number {
  let iteration = 0;
  for (let i = 0; i < path.length; i++) {
    if (node[KIND] === "repeat") iteration = Math.floor(path[i] / node.children.length);
    node = childAt(node, path[i]);
  }
  return iteration;
}

/** Describes why a path does not lead to a leaf of the plan, or returns `undefined` if it does. */
export function pathProblem(node: Plan<unknown>, path: readonly number[]): string | undefined {
  for (let i = 0; i < path.length; i++) {
    const length = lengthOf(node);
    if (length === 0) return "the path goes deeper than the plan";
    if (!Number.isSafeInteger(path[i]) || path[i] < 0 || path[i] >= length) {
      return `path[${i}] is ${show(path[i])}, in a ${node[KIND]} of length ${length}`;
    }
    node = childAt(node, path[i]);
  }
  return lengthOf(node) > 0 ? `the path stops at a ${node[KIND]}, short of a step` : undefined;
}

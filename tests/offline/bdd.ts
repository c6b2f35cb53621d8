/**
 * Stands in for `@std/testing/bdd` where JSR cannot be reached: `describe`, `it`, `beforeEach` and
 * `afterEach` in their plain forms. Hooks belong inside a `describe`.
 *
 * @module
 */
type Body = () => void | Promise<void>;

interface Suite {
  name: string;
  before: Body[];
  after: Body[];
}

const open: Suite[] = [];

export function describe(name: string, body: () => void): void {
  open.push({ name, before: [], after: [] });
  try {
    body();
  } finally {
    open.pop();
  }
}

export function it(name: string, body: Body): void {
  const suites = [...open];
  const runFrom = async (depth: number): Promise<void> => {
    if (depth === suites.length) return await body();
    for (const hook of suites[depth].before) await hook();
    try {
      await runFrom(depth + 1);
    } finally {
      for (const hook of suites[depth].after) await hook();
    }
  };
  Deno.test([...suites.map((suite) => suite.name), name].join(" > "), () => runFrom(0));
}

function innermost(): Suite {
  const suite = open.at(-1);
  if (!suite) throw new Error("Cannot add a hook outside describe");
  return suite;
}

export function beforeEach(hook: Body): void {
  innermost().before.push(hook);
}

export function afterEach(hook: Body): void {
  innermost().after.push(hook);
}

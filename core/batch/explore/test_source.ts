/** The text that describes a failure. A user's text reaches code only as a string literal. */
import type { ExploreFailure } from "./failure.ts";

const LINE_LENGTH = 88;
const MAX_TITLE_LENGTH = 200;
const SEEDS_SHOWN = 10;

type Failure = Omit<ExploreFailure, "test" | "report" | "others">;

/** The source of a test, for a file beside the module. */
export function writeTest(moduleUrl: string, input: unknown, failure: Failure): string {
  const { seed, saveAt, message, recording } = failure;
  const url = new URL(moduleUrl);
  const specifier = url.protocol === "file:" ? `./${url.pathname.split("/").at(-1)}` : moduleUrl;
  const options = [`seed: ${literal(seed)}`];
  if (saveAt !== undefined) options.push(`saveAt: ${saveAt}`);
  if (input !== undefined) options.push(`input: JSON.parse(${literal(JSON.stringify(input))})`);
  const lines = recording.toBase64().match(new RegExp(`.{1,${LINE_LENGTH}}`, "g"))!;
  const title = `fixed: ${message}`.slice(0, MAX_TITLE_LENGTH);
  return `import { bootWithChecks } from "@basalt/core/batch";
import * as explored from ${literal(specifier)};

Deno.test(${literal(title)}, async () => {
  const recording = Uint8Array.fromBase64(\`
${lines.map((line) => `    ${line}`).join("\n")}
  \`);
  using game = await bootWithChecks(explored, { ${options.join(", ")} });
  game.replay(recording);
});
`;
}

export function writeReport(failure: Failure, inputLines: readonly string[], test: string): string {
  const { message, stack, seeds, seed, original, shrunk, isRepeatable } = failure;
  const listed = seeds.slice(0, SEEDS_SHOWN).map(literal).join(", ");
  const more = seeds.length > SEEDS_SHOWN ? ", ..." : "";
  const unlisted = shrunk.inputs - inputLines.length;
  return [
    message.split("\n").map(escapeControls).join("\n  "),
    ...stack === "" ? [] : stack.split("\n").map(escapeControls),
    `Found by ${count(seeds.length, "seed")}: ${listed}${more}`,
    `Seed ${literal(seed)} took ${count(original.ticks, "tick")} and ${
      count(original.inputs, "input")
    }, and was shrunk to ${count(shrunk.ticks, "tick")} and ${count(shrunk.inputs, "input")}.`,
    `It fails at tick ${shrunk.ticks}, ${
      shrunk.inputs > 0 ? "after this input:" : "with no input."
    }`,
    ...inputLines.map((line) => `  ${escapeControls(line)}`),
    ...unlisted > 0 ? [`  and ${unlisted} more`] : [],
    "To see it in the timeline, save its recording (--record bug.basalt saves the first " +
    "failure's), and drop that on the game's page or pass it to game.openTimeline.",
    isRepeatable
      ? "Put this test in a file beside the explored module:"
      : "A replay did not fail in the same way, so the game is not deterministic. Look for " +
        "random numbers that are not from world.random, the wall clock, or state that games " +
        "share. This test may pass:",
    "",
    test,
  ].join("\n");
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

function literal(value: number | string): string {
  return escapeControls(JSON.stringify(value));
}

/** Keeps a terminal from acting on the text. */
function escapeControls(text: string): string {
  const escape = (control: string): string => `\\u{${control.codePointAt(0)!.toString(16)}}`;
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escape);
}

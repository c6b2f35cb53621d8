/** As much of Markdown as the tests of the manual need. */
import { join } from "node:path";

const FENCED = /^ *```[^]*?^ *```/gm;

export function markdownIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    if (/^(\.|node_modules$|dist$)/.test(name)) return [];
    if (isDirectory) return markdownIn(join(folder, name));
    return name.endsWith(".md") ? [join(folder, name)] : [];
  });
}

/** The targets of its links and pictures, apart from whole URLs. */
export function relativeLinksOf(text: string): string[] {
  const prose = text.replace(FENCED, "").replace(/`[^`]*`/g, "code");
  return [...prose.matchAll(/\]\(([^)\s]+)|^\[[^\]]+\]: +(\S+)/gm)]
    .map(([, inline, defined]) => inline ?? defined)
    .filter((target) => !/^\w+:/.test(target));
}

/** Its headings, as GitHub names them. */
export function anchorsOf(text: string): string[] {
  return [...text.replace(FENCED, "").matchAll(/^#+ +(.*)/gm)].map(([, heading]) =>
    heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-")
  );
}

/** Each block of code that comes after a line with its file's name and a colon. */
export function filesOf(text: string): Record<string, string> {
  const blocks = text.matchAll(/^`([\w.]+)`:\r?\n\r?\n```.*\r?\n([^]*?)^```/gm);
  return Object.fromEntries([...blocks].map(([, name, code]) => [name, code]));
}

import { resolveObjectURL } from "node:buffer";
import { define, type Page } from "./page.ts";

/** Clicks a button, and returns the file that it downloads. */
export async function downloadBy(
  page: Page,
  label: string,
): Promise<{ name: string; bytes: ArrayBuffer }> {
  const createElement = page.document.createElement.bind(page.document);
  const link = createElement("a");
  let blob: { arrayBuffer(): Promise<ArrayBuffer> } | undefined;
  define(link, { click: () => blob = resolveObjectURL(link.href) });
  define(page.document, {
    createElement: (tag: string) => tag === "a" ? link : createElement(tag),
  });
  page.click(label);
  return { name: link.download, bytes: await blob!.arrayBuffer() };
}

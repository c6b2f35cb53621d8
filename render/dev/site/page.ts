/** Reads a game's index.html: its entry script, and the files that it and its stylesheets link. */
import { realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { unescape } from "node:querystring";
import { type DefaultTreeAdapterTypes as Tree, parse } from "parse5";
import parseValue from "postcss-value-parser";
import { readText, tryStat } from "../support/files.ts";
import { whyNotPublic } from "./public_files.ts";

export interface Page {
  /** The path of the entry module, unless the page names none. */
  readonly entry: string | undefined;
  /** The names of the files that are linked and may be published. */
  readonly linked: ReadonlySet<string>;
  /** Those, with the ones that are missing or refused. */
  readonly referenced: ReadonlySet<string>;
  readonly problems: readonly string[];
  /** The page's text, with other markup in place of the entry script. */
  withScript(markup: string): string;
}

const EXAMPLE = '<script type="module" src="./main.tsx"></script>';
const EXTERNAL_URL = /^([a-z][a-z\d+.-]*:|\/\/|#|\?|$)/i;

export function readPage(folder: string): Page {
  const reason = whyNotPublic(folder, "index.html");
  const html = reason ? "" : readText(join(folder, "index.html"));
  const problems = reason ? [`index.html ${reason}`] : [];
  const linked = new Set<string>();
  const referenced = new Set<string>();

  function follow(from: string, url: string): void {
    if (EXTERNAL_URL.test(url)) return;
    const name = nameOf(from, url);
    if (url.startsWith("/")) {
      problems.push(`${from} links ${url}, which would break under a sub-path. Make it relative`);
      return;
    }
    if (referenced.has(name)) return;
    referenced.add(name);
    const reason = whyNotPublic(folder, name);
    if (reason) return void problems.push(`${from} links ${url}, which ${reason}`);
    linked.add(name);
    if (!isStylesheet(name)) return;
    for (const url of urlsInCss(readText(join(folder, name)))) follow(name, url);
  }

  const elements = elementsOf(parse(html, { sourceCodeLocationInfo: true }));
  const scripts = elements.filter(isEntryScript);
  for (const element of elements) {
    if (scripts.includes(element)) continue;
    for (const url of urlsOf(element)) follow("index.html", url.trim());
  }
  if (scripts.length !== 1 && !reason) {
    problems.push(
      `index.html has ${scripts.length} local module scripts. It needs just one, like ${EXAMPLE}`,
    );
  }

  const script = scripts.length === 1 ? scripts[0] : undefined;
  const source = script && nameOf("index.html", attribute(script, "src"));
  const path = source && join(folder, source);
  const entry = path && tryStat(path) && realpathSync(path);
  if (source && !entry) {
    referenced.add(source);
    problems.push(`index.html runs ${source}, which does not exist`);
  }
  const at = script?.sourceCodeLocation;
  const start = at?.startOffset ?? html.length;
  const end = at?.endTag?.endOffset ?? html.length;
  return {
    entry: entry || undefined,
    linked,
    referenced,
    problems,
    withScript: (markup) => html.slice(0, start) + markup + html.slice(end),
  };
}

export function isStylesheet(name: string): boolean {
  return /\.css$/i.test(name);
}

function nameOf(from: string, url: string): string {
  return posix.join(posix.dirname(from), unescape(url.replace(/[?#].*/s, "")));
}

function elementsOf(node: Tree.Node): Tree.Element[] {
  const children = "content" in node ? [node.content] : "childNodes" in node ? node.childNodes : [];
  return [..."tagName" in node ? [node] : [], ...children.flatMap(elementsOf)];
}

function attribute(element: Tree.Element, name: string): string {
  return element.attrs.find((attribute) => attribute.name === name)?.value.trim() ?? "";
}

function isEntryScript(element: Tree.Element): boolean {
  return element.tagName === "script" && attribute(element, "type").toLowerCase() === "module" &&
    !EXTERNAL_URL.test(attribute(element, "src"));
}

/** What an element loads. An anchor loads nothing, and neither does a link to another page. */
function urlsOf(element: Tree.Element): string[] {
  const { tagName, childNodes } = element;
  const urls = [attribute(element, "src"), attribute(element, "poster")];
  const isLoaded = tagName === "link"
    ? /stylesheet|icon|manifest|preload|prefetch/i.test(attribute(element, "rel"))
    : tagName === "image" || tagName === "use";
  if (isLoaded) urls.push(attribute(element, "href"));
  for (const [, url] of attribute(element, "srcset").matchAll(/([^\s,]\S*?)(?:,?$|,\s|\s[^,]*)/g)) {
    urls.push(url);
  }
  const sheets = tagName === "style" ? childNodes as Tree.TextNode[] : [];
  const css = [attribute(element, "style"), ...sheets.map(({ value }) => value)];
  return [...urls, ...css.flatMap(urlsInCss)];
}

function urlsInCss(css: string): string[] {
  const urls: string[] = [];
  let isAfterImport = false;
  parseValue(css).walk((node) => {
    if (node.type === "space" || node.type === "comment") return;
    if (node.type === "string" && isAfterImport) urls.push(node.value);
    if (node.type === "function" && /(^|[^\w-])url$/i.test(node.value)) {
      urls.push(node.nodes[0]?.value ?? "");
    }
    isAfterImport = node.type === "word" && /@import$/i.test(node.value);
  });
  return urls;
}

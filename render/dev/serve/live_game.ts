import { basename, dirname, join } from "node:path";
import { isStylesheet, type Page, readPage } from "../site/page.ts";
import { listAssets } from "../site/public_files.ts";
import { hashOf, stampOf } from "../support/files.ts";
import { messageOf } from "../support/refusal.ts";
import { clientScript } from "./client.ts";
import { LiveCode } from "./live_code.ts";
import { locateError } from "./locate_error.ts";
import type { Message } from "./messages.ts";
import { Watcher } from "./watcher.ts";

/** No file of a game's that starts with a dot is served, so this can hide none. */
export const SOCKET_NAME = ".basalt/socket";

/** A game's folder as it is now, but for its code. */
interface Survey {
  readonly page: Page;
  readonly pageVersion: string;
  readonly stylesVersion: string;
  readonly folders: readonly string[];
}

/** A game that is served. From when a page first connects, it follows the files and tells of them. */
export class LiveGame {
  readonly #code: LiveCode;
  readonly #watcher = new Watcher(() => this.#refresh());
  /** Each page, with the last status that it was sent. */
  readonly #pages = new Map<WebSocket, string>();
  #isRefreshing = false;
  #isRefreshDue = false;
  #problem = "";

  constructor(readonly folder: string, webGpu: boolean) {
    this.#code = new LiveCode(folder, webGpu);
  }

  html(): string {
    const { page, pageVersion, stylesVersion } = survey(this.folder);
    return page.withScript(clientScript(SOCKET_NAME, pageVersion, stylesVersion));
  }

  /** Whether the page or its stylesheets link a file. */
  links(name: string): boolean {
    return readPage(this.folder).linked.has(name);
  }

  bundled(name: string, query: string): string | Uint8Array<ArrayBuffer> | undefined {
    return this.#code.file(name, query);
  }

  addPage(socket: WebSocket): void {
    socket.onopen = () => {
      this.#pages.set(socket, "");
      this.#code.retryIfFailed();
      this.#refresh();
    };
    socket.onclose = () => this.#pages.delete(socket);
    socket.onmessage = ({ data }) => {
      const error = String(data);
      send(socket, { error, places: locateError(error, this.#code.sourceMaps) });
    };
  }

  /** One runs at a time, and another follows if more changed meanwhile. */
  async #refresh(): Promise<void> {
    this.#isRefreshDue = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isRefreshDue && this.#pages.size > 0) {
      this.#isRefreshDue = false;
      // A file can go while it is being read, and that change brings another refresh.
      await this.#catchUp().catch((error) =>
        console.error(`Cannot follow the edits to ${this.folder}: ${messageOf(error)}`)
      );
    }
    this.#isRefreshing = false;
  }

  async #catchUp(): Promise<void> {
    const code = this.#code;
    const { entry } = readPage(this.folder);
    if (entry) await code.update(entry);
    const { page, pageVersion, stylesVersion, folders } = survey(this.folder);
    const hasNewFolders = this.#watcher.watch([
      ...folders,
      ...code.sources.map((path) => dirname(path)),
    ]);
    // What changed in those before now went unseen.
    this.#isRefreshDue ||= hasNewFolders;

    const problem = [...page.problems, code.problem].filter(Boolean).join("\n");
    if (problem !== this.#problem) {
      console.error(`${basename(this.folder)}: ${problem || "mended"}`);
    }
    this.#problem = problem;
    const status = { page: pageVersion, styles: stylesVersion, code: code.latest, problem };
    const text = JSON.stringify(status);
    for (const [socket, sent] of this.#pages) {
      if (sent !== text) send(socket, { status });
      this.#pages.set(socket, text);
    }
  }
}

function send(socket: WebSocket, message: Message): void {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function survey(folder: string): Survey {
  const page = readPage(folder);
  const assets = listAssets(folder);
  const pathOf = (name: string) => join(folder, name);
  const names = [...new Set(["index.html", ...page.linked, ...assets.names])];
  const versionOf = (names: string[]) =>
    hashOf(names.map((name) => `${name} ${stampOf(pathOf(name))}`).join("\n"));
  return {
    page,
    pageVersion: versionOf(names.filter((name) => !isStylesheet(name))),
    stylesVersion: versionOf(names.filter(isStylesheet)),
    folders: [
      folder,
      ...assets.folders.map((name) => pathOf(name)),
      ...[...page.mentioned].map((name) => dirname(pathOf(name))),
    ],
  };
}

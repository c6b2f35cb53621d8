import { basename, dirname, join } from "node:path";
import { isStylesheet, type Page, readPage } from "../site/page.ts";
import { listAssets } from "../site/public_files.ts";
import { fingerprintOf, hashOf } from "../support/files.ts";
import { messageOf } from "../support/user_error.ts";
import { clientScript } from "./client.ts";
import { LiveCode } from "./live_code.ts";
import { locateError } from "./locate_error.ts";
import type { Message } from "./messages.ts";
import { Watcher } from "./watcher.ts";

/** A game's dot files are never served, so this name cannot collide with one. */
export const SOCKET_NAME = ".basalt/socket";

/** The present state of a game's folder, apart from its code. */
interface FolderScan {
  readonly page: Page;
  readonly pageVersion: string;
  readonly stylesVersion: string;
  readonly folders: readonly string[];
}

/** A game that is served. Once a page has connected, it watches the files and reports changes. */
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
    const { page, pageVersion, stylesVersion } = scanFolder(this.folder);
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
      send(socket, { error, locations: locateError(error, this.#code.sourceMaps) });
    };
  }

  /** One runs at a time, and another follows if more changed meanwhile. */
  async #refresh(): Promise<void> {
    this.#isRefreshDue = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isRefreshDue && this.#pages.size > 0) {
      this.#isRefreshDue = false;
      // A file may be deleted while it is read, and that change causes another refresh.
      await this.#refreshOnce().catch((error) =>
        console.error(`Cannot follow the edits to ${this.folder}: ${messageOf(error)}`)
      );
    }
    this.#isRefreshing = false;
  }

  async #refreshOnce(): Promise<void> {
    const code = this.#code;
    const { entry } = readPage(this.folder);
    if (entry) await code.update(entry);
    const { page, pageVersion, stylesVersion, folders } = scanFolder(this.folder);
    const hasNewFolders = this.#watcher.watch([
      ...folders,
      ...code.sources.map((path) => dirname(path)),
    ]);
    // Earlier changes in those folders were not watched.
    this.#isRefreshDue ||= hasNewFolders;

    const problem = [...page.problems, code.problem].filter(Boolean).join("\n");
    if (problem !== this.#problem) {
      console.error(`${basename(this.folder)}: ${problem || "fixed"}`);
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

function scanFolder(folder: string): FolderScan {
  const page = readPage(folder);
  const assets = listAssets(folder);
  const pathOf = (name: string) => join(folder, name);
  const names = [...new Set(["index.html", ...page.linked, ...assets.names])];
  const versionOf = (names: string[]) =>
    hashOf(names.map((name) => `${name} ${fingerprintOf(pathOf(name))}`).join("\n"));
  return {
    page,
    pageVersion: versionOf(names.filter((name) => !isStylesheet(name))),
    stylesVersion: versionOf(names.filter(isStylesheet)),
    folders: [
      folder,
      ...assets.folders.map((name) => pathOf(name)),
      ...[...page.referenced].map((name) => dirname(pathOf(name))),
    ],
  };
}

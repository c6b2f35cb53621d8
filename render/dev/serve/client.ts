/** What the server tells each page of a game, at first and after every edit. */
export interface Status {
  /** Changes with index.html, the assets, and linked files other than stylesheets. */
  readonly page: string;
  readonly styles: string;
  /** The last code that could be bundled. */
  readonly code?: {
    readonly url: string;
    /** Changes with the bundle of libraries. */
    readonly libraries: string;
    readonly imports: Record<string, string>;
  };
  /** What is wrong with the files as they are now, or "". */
  readonly problem: string;
}

/** The server's messages: a status, or the answer to an error that the page sent. */
export type Message =
  | { readonly status: Status }
  | { readonly stack: string; readonly explained: string };

/** What the error panel of `@basalt/ui` sends with a "basalt-stack" event on the document. */
interface StackQuestion {
  readonly stack: string;
  answer(explained: string): void;
}

/** The markup that stands in for a game's entry script. */
export function clientScript(socketPath: string, page: string, styles: string): string {
  return `<script>(${runPage})(...${JSON.stringify([socketPath, page, styles])})</script>`;
}

/** This runs in the browser, from its text, so it can use nothing outside itself. */
function runPage(socketPath: string, page: string, styles: string): void {
  const LONGEST_START_MS = 10_000;
  let socket: WebSocket, code: Status["code"], runs = 0, problem = "", thrown = "";
  let questions: StackQuestion[] = [];
  let running: Promise<unknown> = new Promise((resolve) =>
    addEventListener("DOMContentLoaded", resolve)
  );

  function showTrouble(): void {
    document.getElementById("basalt-dev-error")?.remove();
    if (!problem && !thrown) return;
    const box = document.createElement("pre");
    box.id = "basalt-dev-error";
    box.role = "alert";
    box.textContent = problem || thrown;
    box.style.cssText = `all: initial; position: fixed; inset: 0 0 auto; z-index: 2147483647;
      max-height: 60vh; overflow: auto; padding: 16px; white-space: pre-wrap;
      overflow-wrap: anywhere; font: 14px/1.45 ui-monospace, monospace; color: #ffe3e0;
      background: #2b0f12f2; border-bottom: 3px solid #f0564a`;
    document.documentElement.append(box);
  }

  async function run(url: string): Promise<void> {
    try {
      // A browser runs each URL once, and an undone edit brings an old one back.
      await import(`./${url}&run=${++runs}`);
      thrown = "";
    } catch (error) {
      console.error(error);
      const stack = error instanceof Error && error.stack || "";
      thrown = stack.startsWith(String(error)) ? stack : `${String(error)}\n${stack}`;
      ask({
        stack: thrown,
        answer(explained) {
          if (thrown) thrown = explained;
          showTrouble();
        },
      });
    }
    showTrouble();
  }

  /** Has the server turn a stack's places in the bundle into places in the game's files. */
  function ask(question: StackQuestion): void {
    if (socket.readyState !== WebSocket.OPEN) return;
    questions.push(question);
    socket.send(question.stack);
  }

  function refreshStyles(): void {
    for (const old of document.querySelectorAll<HTMLLinkElement>("link[rel~=stylesheet]")) {
      const url = new URL(old.href, location.href);
      if (url.origin !== location.origin || old.dataset.stale) continue;
      url.searchParams.set("version", styles);
      const fresh = Object.assign(old.cloneNode() as HTMLLinkElement, { href: url.href });
      fresh.onload = fresh.onerror = () => old.remove();
      old.dataset.stale = "true";
      old.after(fresh);
    }
  }

  function follow(status: Status): void {
    const next = status.code, hasNewLibraries = code && next && next.libraries !== code.libraries;
    if (status.page !== page || hasNewLibraries) return location.reload();
    problem = status.problem;
    showTrouble();
    if (status.styles !== styles) {
      styles = status.styles;
      refreshStyles();
    }
    if (!next || next.url === code?.url) return;
    // An entry that is still waiting, as for a click, would hold every edit back.
    const patience = code && setTimeout(() => location.reload(), LONGEST_START_MS);
    if (!code) {
      const imports = Object.entries(next.imports)
        .map(([name, url]) => [name, new URL(url, location.href).href]);
      document.head.append(Object.assign(document.createElement("script"), {
        type: "importmap",
        textContent: JSON.stringify({ imports: Object.fromEntries(imports) }),
      }));
    }
    code = next;
    running = running.then(() => {
      clearTimeout(patience);
      if (code === next) return run(next.url);
    });
  }

  function connect(): void {
    socket = new WebSocket(new URL(socketPath, location.href).href.replace("http", "ws"));
    socket.onclose = () => setTimeout(connect, 1000);
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      if ("status" in message) return follow(message.status);
      for (const { stack, answer } of questions) {
        if (stack === message.stack) answer(message.explained);
      }
      questions = questions.filter(({ stack }) => stack !== message.stack);
    };
  }
  document.addEventListener("basalt-stack", (event) => ask((event as CustomEvent).detail));
  connect();
}

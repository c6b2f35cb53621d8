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

/** The server's messages: a status, or the source locations of an error that the page sent. */
export type Message =
  | { readonly status: Status }
  | { readonly error: string; readonly locations: string };

/** The server's own requests (docs/server.md), and what the extension and the view's page say to each other. */

import type { CodeAction, Diagnostic, Position, Range } from "vscode-languageclient";

/** A Persian letter, or a JSON or HTML escape that may stand for one. */
export const PERSIAN = /[\u0621-\u06cc]|\\u06[2-9a-c]|&#x0?6[2-9a-c]|&#1[5-7]\d\d;/i;
export const HALF_SPACE = "\u200c";

export interface Status {
  checked: boolean;
  reason: string | null;
}

export interface Passage {
  markup: Range[];
  code: Range[];
  escapes?: { range: Range; text: string }[];
  wraps: number[];
  phrases: Range[];
  findings: (Diagnostic & { index: number })[];
}

export interface Finding {
  version: number;
  index: number;
  total: number;
  diagnostic: Diagnostic & { message: string };
  explanation: string;
  actions: CodeAction[];
}

export interface Row {
  title: string;
  count: number;
  index: number;
  actions: CodeAction[];
}

export interface Summary {
  rules: Row[];
  spellings: Row[];
}

/** What the page may ask of the extension. An answer is undefined if the document changed before it came. */
export interface Host {
  /** Asks to be told what to show. */
  ready(): void;
  passage(first: number, end: number): Promise<(Passage & { lines: string[] }) | undefined>;
  finding(where: { index: number } | { position: Position }): Promise<Finding | null | undefined>;
  summary(): Promise<Summary | undefined>;
  /** With a version, does nothing unless the document is still at it. An action in bulk suits any version. */
  apply(action: CodeAction, version?: number): Promise<void>;
  select(range: Range): void;
  scrollTo(line: number): void;
  run(command: "fixAll" | "cleanUp" | "toggleHalfSpaces" | "undo" | "redo" | "save"): Promise<void>;
}

export interface Call {
  id: number;
  /** The document that the page was showing. */
  uri: string;
  method: keyof Host;
  args: unknown[];
}

export interface Shown {
  uri: string;
  lineCount: number;
  /** Why the document is not checked or cannot be fixed, if so. */
  notice: string;
  language: "en" | "fa";
  showPhrases: boolean;
  showHalfSpaces: boolean;
}

export interface Place {
  top: number;
  /** Absent while the cursor is off the editor's screen. */
  cursor?: number;
}

export type ToPage = { show: Shown } | { follow: Place } | { id: number; answer: unknown };

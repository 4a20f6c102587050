/** All that the editor needs of the program that shows it. */

import type { ChangeSet, Extension } from "@codemirror/state";
import type { Range } from "vscode-languageserver-types";

export interface Host {
  /** Hears of each change that is made in the editor. The server must have it before any later request. */
  changed(edit: Edit): void;
  /** Asks the language server, which counts in UTF-16. The answer is undefined if the request failed. */
  request(method: string, params: object): Promise<unknown>;
  save(): void;
  toggleHalfSpaces(): void;
  /** For a host that keeps the history itself. Each ends once its changes have reached `Editor.change`. */
  history?: Record<"undo" | "redo", () => Promise<unknown>>;
}

export interface Edit {
  changes: ChangeSet;
  /** The same, as `textDocument/didChange` takes it. */
  contentChanges: { range: Range; text: string }[];
  /** Whether it goes on with the word of the edit before, so that one undo takes back both. */
  continues: boolean;
}

export interface Opened {
  uri: string;
  text: string;
  /** Lets CodeMirror's style sheet through the page's content policy. */
  nonce: string;
  /** Findings can be fixed, but nothing can be typed. */
  review?: boolean;
  /** What the host adds to CodeMirror. */
  extensions?: Extension;
}

export interface Options {
  language: "en" | "fa";
  showPhrases: boolean;
  showHalfSpaces: boolean;
  /** The characters after which the server is asked to correct what was typed. */
  correctsAfter: string[];
}

export type CommandName = "fixAll" | "cleanUp" | "fixSelection" | "insertHalfSpace";

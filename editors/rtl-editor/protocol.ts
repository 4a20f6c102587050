/** What is said to the server and what it answers, as docs/server.md describes it. */

import type { CodeAction, Command, Diagnostic, Range, TextEdit } from "vscode-languageserver-types";

export const HALF_SPACE = "\u200c";
/** LSP asks for these, though the server has no use for them. */
export const FORMATTING = { tabSize: 4, insertSpaces: true };

export interface Status {
  checked: boolean;
  reason: string | null;
  /** Whether a selection can be fixed, even if there is a reason not to fix in bulk. */
  selectable: boolean;
}

export interface Passage {
  markup: Range[];
  code: Range[];
  escapes: { range: Range; text: string }[];
  phrases: Range[];
  findings: Diagnostic[];
}

export interface Finding {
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

/** What a command has done, and the command that takes it back. */
export interface Done {
  message: string;
  undo: Command;
}

/** The parameters of a request for fix-all or clean-up by hand, which makes even a fix that was undone. */
export function bulkFix(name: "fixAll" | "cleanUp"): object {
  const start = { line: 0, character: 0 };
  const context = { only: [`source.${name}.nimfasele`], diagnostics: [], triggerKind: 1 };
  return { range: { start, end: start }, context };
}

export function editsOf(action: CodeAction | undefined, uri: string): TextEdit[] {
  const { changes, documentChanges } = action?.edit ?? {};
  const own = documentChanges?.find((each) => "textDocument" in each && each.textDocument.uri === uri);
  return own && "edits" in own ? (own.edits as TextEdit[]) : (changes?.[uri] ?? []);
}

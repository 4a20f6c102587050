/** Correction while typing: asks the server about each word as it is finished. */

import * as vscode from "vscode";
import type { TextEdit } from "vscode-languageclient";
import { FORMATTING } from "../../rtl-editor/protocol";
import type { Client } from "./client";
import { setting } from "./settings";

export async function fixOnType(client: Client, event: vscode.TextDocumentChangeEvent): Promise<void> {
  const { document, contentChanges, reason } = event;
  const version = document.version;
  const editor = vscode.window.activeTextEditor;
  const isTyping = reason === undefined && contentChanges.length === 1 && editor?.document === document;
  if (!isTyping || !setting("fixOnType") || !client.has(document)) return;

  const [{ text, rangeOffset }] = contentChanges;
  const ch = /^\r?\n[ \t]*$/.test(text) ? "\n" : text;
  if (!client.typingTriggers.includes(ch)) return;

  const position = client.code2ProtocolConverter.asPosition(document.positionAt(rangeOffset + text.length));
  // The client hears of this change after us, and must send it first.
  await new Promise(setImmediate);
  if (document.version !== version) return;
  const params = { position, ch, options: FORMATTING };
  await client.edit(document, await client.ask<TextEdit[]>("textDocument/onTypeFormatting", document, params));
}

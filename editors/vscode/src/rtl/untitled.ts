/** To open an untitled document in a custom editor, VS Code empties it and closes it. This gives the text back. */

import * as vscode from "vscode";
import { replace } from "../client";

/** A document that closes this soon after it was emptied was not emptied by the writer. */
const AT_ONCE_MS = 1000;

export class UntitledTexts {
  private readonly open = new Map<vscode.TextDocument, { text: string; emptiedAt?: number }>();
  private closed: { uri: string; text: string } | undefined;

  constructor({ subscriptions }: vscode.ExtensionContext) {
    const { workspace } = vscode;
    workspace.textDocuments.forEach((document) => this.note(document));
    subscriptions.push(
      workspace.onDidOpenTextDocument((document) => this.note(document)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => contentChanges.length && this.note(document)),
      workspace.onDidCloseTextDocument((document) => {
        const last = this.open.get(document);
        if (!last) return;
        const isDropped = Date.now() - (last.emptiedAt ?? Infinity) < AT_ONCE_MS;
        this.closed = { uri: `${document.uri}`, text: isDropped ? last.text : "" };
        this.open.delete(document);
      }),
    );
  }

  async restore(document: vscode.TextDocument): Promise<void> {
    const { closed } = this;
    if (closed?.uri !== `${document.uri}` || document.getText()) return;
    this.closed = undefined;
    if (closed.text) await replace(document, [{ range: new vscode.Range(0, 0, 0, 0), text: closed.text }]);
  }

  private note(document: vscode.TextDocument): void {
    if (!document.isUntitled) return;
    const text = document.getText();
    this.open.set(document, text ? { text } : { text: this.open.get(document)?.text ?? "", emptiedAt: Date.now() });
  }
}

/** Offers the right-to-left editor to VS Code, and opens files in it. */

import * as vscode from "vscode";
import type { Span } from "../../../rtl-editor/positions";
import type { Server } from "../server";
import { Pane } from "./pane";
import { UntitledTexts } from "./untitled";

const VIEW_TYPE = "nimfasele.editor";
const { window, commands } = vscode;

export class RightToLeftEditors implements vscode.CustomTextEditorProvider {
  private readonly panes = new Set<Pane>();
  /** The selections that are carried over from text editors. */
  private readonly selections = new Map<string, Span>();
  private readonly untitled: UntitledTexts;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly onActiveChange: () => void,
  ) {
    this.untitled = new UntitledTexts(context);
    // A hidden page must live on, as it may hold keys that wait for an answer.
    const webviewOptions = { retainContextWhenHidden: true };
    context.subscriptions.push(window.registerCustomEditorProvider(VIEW_TYPE, this, { webviewOptions }));
  }

  get active(): Pane | undefined {
    return [...this.panes].find(({ panel }) => panel.active);
  }

  async resolveCustomTextEditor(document: vscode.TextDocument, panel: vscode.WebviewPanel): Promise<void> {
    await this.untitled.restore(document);
    const files = vscode.Uri.joinPath(this.context.extensionUri, "dist", "webview");
    const pane = new Pane(document, panel, files, this.server, this.selections.get(`${document.uri}`));
    this.selections.delete(`${document.uri}`);
    this.panes.add(pane);
    panel.onDidChangeViewState(this.onActiveChange);
    panel.onDidDispose(() => this.panes.delete(pane));
    this.onActiveChange();
  }

  /** Takes the place of the file's text editor, in a tab that the next file does not replace. */
  async open(named: unknown): Promise<void> {
    const uri = named instanceof vscode.Uri ? named : window.activeTextEditor?.document.uri;
    if (!uri) return;
    const editor = [window.activeTextEditor, ...window.visibleTextEditors].find(
      (each) => `${each?.document.uri}` === `${uri}`,
    );
    if (editor) {
      const { document, selection } = editor;
      const offset = (at: vscode.Position) =>
        document.offsetAt(at) - (document.eol === vscode.EndOfLine.CRLF ? at.line : 0);
      this.selections.set(`${uri}`, { from: offset(selection.start), to: offset(selection.end) });
    }
    await commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, {
      viewColumn: editor?.viewColumn,
      preview: false,
    });
    // Closing a tab with unsaved changes would ask about them.
    const plain = window.tabGroups.activeTabGroup.tabs.filter(
      ({ input, isDirty }) =>
        input instanceof vscode.TabInputText && `${input.uri}` === `${uri}` && !isDirty && uri.scheme !== "untitled",
    );
    await window.tabGroups.close(plain, true);
  }

  async openAsText(): Promise<void> {
    const document = this.active?.document;
    // Taking the place of a tab with unsaved changes would ask about them.
    if (document && window.tabGroups.activeTabGroup.activeTab?.isDirty)
      await window.showTextDocument(document, { preview: false });
    else await commands.executeCommand("workbench.action.reopenTextEditor");
  }
}

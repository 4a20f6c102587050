/** The language client. It tells the server of every document that holds Persian, and the server says which are prose. */

import * as os from "node:os";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import type { Done, Status } from "../../rtl-editor/protocol";
import { say, withoutLinks } from "./messages";
import { serverSettings } from "./settings";

/** A Persian letter, or a JSON or HTML escape that may stand for one. */
export const PERSIAN = /[\u0621-\u06cc]|\\u06[2-9a-c]|&#x0?6[2-9a-c]|&#1[5-7]\d\d;/i;
const FIX_ALL = "source.fixAll.nimfasele";
export const SELECTOR = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"].map((scheme) => ({ scheme }));
/** How long a save waits for its fixes. */
const PATIENCE_MS = 5000;

const LEFT_OUT = new Set([
  // Token colours put Persian words in the wrong order, so decorations.ts paints backgrounds instead.
  "textDocument/semanticTokens",
  // With push, a document that gains its first Persian word needs no special care.
  "textDocument/diagnostic",
  // A second formatter would stop format-on-save in other languages until the user chose one.
  "textDocument/formatting",
  "textDocument/rangeFormatting",
  // typing.ts asks for this, so that it does not depend on editor.formatOnType.
  "textDocument/onTypeFormatting",
]);

export class Client extends lsp.LanguageClient {
  /** The documents that the server has, with its last word on each. */
  private readonly shared: Map<string, Status | undefined>;

  /** The server publishes after every change of text or settings, and `onChecked` is called then. */
  constructor(command: string, outputChannel: vscode.LogOutputChannel, onChecked: (uri: string) => void) {
    const shared = new Map<string, Status | undefined>();
    const share = async (document: vscode.TextDocument) => {
      shared.set(document.uri.toString(), undefined);
      const params = this.code2ProtocolConverter.asOpenTextDocumentParams(document);
      await this.sendNotification(lsp.DidOpenTextDocumentNotification.type, params);
    };
    const middleware: lsp.Middleware = {
      didOpen: async (document) => {
        if (document.uri.path.endsWith("/nimfasele.toml") || PERSIAN.test(document.getText())) await share(document);
      },
      didChange: async (event, next) => {
        if (shared.has(event.document.uri.toString())) await next(event);
        else if (bringsPersian(event)) await share(event.document);
      },
      didClose: async (document, next) => {
        if (shared.delete(document.uri.toString())) await next(document);
      },
      handleDiagnostics: async (uri, diagnostics, next) => {
        next(uri, diagnostics);
        const document = vscode.workspace.textDocuments.find((open) => `${open.uri}` === `${uri}`);
        if (!document || !this.has(document)) return;
        const status = await this.ask<Status>("nimfasele/status", document);
        if (status && this.has(document)) shared.set(`${uri}`, status);
        onChecked(`${uri}`);
      },
      provideHover: (document, at, token, next) => (this.has(document) ? next(document, at, token) : null),
      provideCodeActions: async (document, range, context, token, next) => {
        if (!this.has(document)) return null;
        const answer = next(document, range, context, token);
        if (context.only) return unlessLate(answer);
        return withFixAllInMenu((await answer) ?? []);
      },
      executeCommand: async (command, args, next) => {
        const done: Done | null = await next(command, args);
        // Ignoring one finding needs no notice.
        if (done?.undo && command !== "nimfasele.ignoreHere") void this.offerUndo(done);
      },
      workspace: { configuration: () => [serverSettings()] },
    };
    super(
      "nimfasele",
      "Nimfasele",
      { command, options: { cwd: os.homedir() } },
      { documentSelector: SELECTOR, initializationOptions: serverSettings, outputChannel, middleware },
    );
    this.shared = shared;
  }

  has(document: vscode.TextDocument): boolean {
    return this.isRunning() && this.shared.has(document.uri.toString());
  }

  /** Undefined until the server has read the document. */
  statusOf(document: vscode.TextDocument): Status | undefined {
    return this.isRunning() ? this.shared.get(document.uri.toString()) : undefined;
  }

  /** The characters after which the server corrects what was typed. */
  get typingTriggers(): string[] {
    const offered = this.initializeResult?.capabilities.documentOnTypeFormattingProvider;
    return offered ? [offered.firstTriggerCharacter, ...(offered.moreTriggerCharacter ?? [])] : [];
  }

  /** The answer, or undefined if the document changed before it came. */
  async ask<T>(method: string, document: vscode.TextDocument, params: object = {}): Promise<T | undefined> {
    const version = document.version;
    const textDocument = this.code2ProtocolConverter.asTextDocumentIdentifier(document);
    try {
      const answer = await this.sendRequest<T>(method, { textDocument, ...params });
      return document.version === version ? answer : undefined;
    } catch (error) {
      if (!(error instanceof lsp.ResponseError && error.code === lsp.LSPErrorCodes.ContentModified)) {
        this.error(`${method} failed`, error, false);
      }
      return undefined;
    }
  }

  async edit(document: vscode.TextDocument, edits: lsp.TextEdit[] | undefined): Promise<void> {
    if (edits?.length)
      await replace(
        document,
        edits.map(({ range, newText }) => ({ range, text: newText })),
      );
  }

  private async offerUndo({ message, undo }: Done): Promise<void> {
    const chosen = await vscode.window.showInformationMessage(withoutLinks(message), undo.title);
    if (chosen) await this.sendRequest(lsp.ExecuteCommandRequest.type, undo);
  }

  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!("registrationType" in feature && LEFT_OUT.has(feature.registrationType.method)))
      super.registerFeature(feature);
  }
}

/** Makes the changes as one step of undo. VS Code refuses them if the text moves on meanwhile. */
export function replace(
  document: vscode.TextDocument,
  changes: { range: lsp.Range; text: string }[],
): Thenable<boolean> {
  const edit = new vscode.WorkspaceEdit();
  // Without metadata, VS Code forgets the version of an edit to the active text editor's document.
  const metadata = { label: "Nimfasele", needsConfirmation: false };
  for (const { range, text } of changes) {
    const { start, end } = range;
    edit.replace(document.uri, new vscode.Range(start.line, start.character, end.line, end.character), text, metadata);
  }
  return vscode.workspace.applyEdit(edit);
}

export function bringsPersian(event: vscode.TextDocumentChangeEvent): boolean {
  return event.contentChanges.some((change) => PERSIAN.test(change.text));
}

/** VS Code holds a save back for as long as its code actions take. */
async function unlessLate<T>(answer: vscode.ProviderResult<T>): Promise<T | null | undefined> {
  const late = Symbol();
  const first = await Promise.race([answer, setTimeout(PATIENCE_MS, late)]);
  if (first !== late) return first as T;
  void vscode.window.showWarningMessage(say("late"), say("restart")).then((chosen) => {
    if (chosen) void vscode.commands.executeCommand("nimfasele.restart");
  });
  return null;
}

/** VS Code's quick-fix menu hides source actions. */
function withFixAllInMenu(actions: (vscode.Command | vscode.CodeAction)[]): (vscode.Command | vscode.CodeAction)[] {
  const kindOf = (action: (typeof actions)[number]) => ("kind" in action ? action.kind?.value : undefined);
  const fixAll = actions.find((action) => kindOf(action) === FIX_ALL);
  const hasMenu = actions.some((action) => kindOf(action) === vscode.CodeActionKind.QuickFix.value);
  if (fixAll && hasMenu) (fixAll as vscode.CodeAction).kind = vscode.CodeActionKind.QuickFix;
  return actions;
}

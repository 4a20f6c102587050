/** Which text a command is meant for. */

import * as vscode from "vscode";

export interface Target {
  document: vscode.TextDocument;
  selection?: vscode.Range;
}

const PROBE = vscode.CodeActionKind.Empty.append("nimfasele.focus");
const PATIENCE_MS = 3000;

/** The commit box is never the active editor. Only a request for code actions tells that it has the focus. */
export async function focusedText(): Promise<Target | undefined> {
  const hasMessage = vscode.workspace.textDocuments.some(
    ({ uri, getText }) => uri.scheme === "vscode-scm" && getText(),
  );
  if (!hasMessage) return vscode.window.activeTextEditor;

  let provider: vscode.Disposable | undefined;
  const target = await new Promise<Target | undefined>((resolve) => {
    const provideCodeActions: vscode.CodeActionProvider["provideCodeActions"] = (document, selection, { only }) => {
      if (only?.value !== PROBE.value) return [];
      resolve({ document, selection });
      return [new vscode.CodeAction("Nimfasele", PROBE)];
    };
    provider = vscode.languages.registerCodeActionsProvider(
      "*",
      { provideCodeActions },
      { providedCodeActionKinds: [PROBE] },
    );
    void vscode.commands.executeCommand("editor.action.codeAction", { kind: PROBE.value, apply: "first" });
    setTimeout(() => resolve(undefined), PATIENCE_MS);
  });
  provider?.dispose();
  return target;
}

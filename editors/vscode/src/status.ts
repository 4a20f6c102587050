/** The status-bar item: the count of findings and fix-all in one click, or why the document is not checked. */

import * as vscode from "vscode";
import { say } from "./messages";
import type { Server } from "./server";

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("findings", vscode.StatusBarAlignment.Right);

  constructor(private readonly server: Server) {
    this.item.name = "Nimfasele";
  }

  update(document: vscode.TextDocument | undefined): void {
    const { client, installer, isWanted } = this.server;
    const status = document && client?.statusOf(document);
    if (installer.isBusy) {
      this.show("$(loading~spin) Nimfasele", say("installing"));
    } else if (document && isWanted && !client?.needsStop()) {
      this.show("$(circle-slash) Nimfasele", say("stopped"), "restart");
    } else if (!status) {
      this.item.hide();
    } else if (!status.checked) {
      this.show("$(eye-closed) Nimfasele", status.reason ?? "");
    } else {
      const findings = client?.diagnostics?.get(document.uri) ?? [];
      const hints = findings.filter((finding) => finding.severity === vscode.DiagnosticSeverity.Hint).length;
      const count = findings.length - hints;
      const icon = status.reason ? "warning" : count ? "wand" : "check";
      this.show(`$(${icon}) Nimfasele ${count}`, status.reason ?? say("status", hints), "fixAll", document.uri);
    }
  }

  dispose(): void {
    this.item.dispose();
  }

  private show(text: string, tooltip: string, name?: string, ...args: unknown[]): void {
    const command = name && { title: text, command: `nimfasele.${name}`, arguments: args };
    Object.assign(this.item, { text, tooltip, command }).show();
  }
}

/** The status-bar item: the count of findings, and fix-all in one click. */

import * as vscode from "vscode";
import type { Client } from "./client";
import { say } from "./messages";

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("findings", vscode.StatusBarAlignment.Right);

  constructor() {
    this.item.name = "Nimfasele";
  }

  /** `isWanted` says whether the server should be running. */
  update(client: Client | undefined, isWanted: boolean): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document && client?.checks(document)) {
      const findings = client.diagnostics?.get(document.uri) ?? [];
      const hints = findings.filter((finding) => finding.severity === vscode.DiagnosticSeverity.Hint).length;
      const count = findings.length - hints;
      this.show(`$(${count ? "wand" : "check"}) Nimfasele ${count}`, `${say("status")} ${hints}`, "fixAll");
    } else if (document && isWanted && !client?.isRunning()) {
      this.show("$(circle-slash) Nimfasele", say("stopped"), "restart");
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
  }

  private show(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { text, tooltip, command: `nimfasele.${command}` }).show();
  }
}

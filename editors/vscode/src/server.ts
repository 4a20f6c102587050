/** Starts and stops the server, and says when what it knows has changed. */

import * as vscode from "vscode";
import { Client } from "./client";
import { findServer } from "./executable";
import { Installer } from "./installer";

export class Server {
  client: Client | undefined;
  private readonly output = vscode.window.createOutputChannel("Nimfasele", { log: true });
  private readonly changes = new vscode.EventEmitter<string | undefined>();
  /** Gives the document that was checked anew, or nothing if the server's own state changed. */
  readonly onDidChange = this.changes.event;
  readonly installer: Installer;
  private starts = 0;

  constructor(context: vscode.ExtensionContext) {
    this.installer = new Installer(context, this.output, () => this.changes.fire(undefined));
    context.subscriptions.push(this.output, this.changes);
  }

  get isWanted(): boolean {
    return this.starts > 0;
  }

  async restart(): Promise<void> {
    const thisStart = ++this.starts;
    await this.stop();
    this.changes.fire(undefined);
    const command = await findServer(this.installer);
    // An offer to install may have waited for its answer while a later start went ahead.
    if (!command || thisStart !== this.starts) return;
    this.client = new Client(command, this.output, (uri) => this.changes.fire(uri));
    this.client.onDidChangeState(() => this.changes.fire(undefined));
    await this.client.start();
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    // A client that failed to start refuses to stop.
    await stopping?.dispose().catch(() => {});
  }
}

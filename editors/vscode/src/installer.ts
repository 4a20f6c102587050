/** Installs the server into the extension's own environment, from the wheel that the extension carries. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { EXE, isExecutable, onPath, SERVER } from "./executable";
import { say } from "./messages";

const VERSIONS = ["3.15", "3.14", "3.13", "3.12", "3.11"];
const PYTHONS = [
  ["python3"],
  ["python"],
  ["py"],
  ...VERSIONS.flatMap((version) => [[`python${version}`], ["py", `-${version}`]]),
];
const IDENTIFY = "import sys; assert sys.version_info >= (3, 11); print(sys.base_prefix, sys.version)";
const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";
const LONGEST_REASON = 500;

export class Installer {
  private readonly releases: string;
  private readonly wheel: string;
  private work: Promise<void> | undefined;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly onChange: () => void,
  ) {
    this.releases = path.join(context.globalStorageUri.fsPath, "server");
    const bundled = context.asAbsolutePath("dist");
    this.wheel = path.join(
      bundled,
      fs.readdirSync(bundled).find((name) => name.endsWith(".whl"))!,
    );
  }

  get isBusy(): boolean {
    return this.work !== undefined;
  }

  /** The installed server. If there is none, joins the installation under way, or offers one. */
  async provide(): Promise<string | undefined> {
    // Each build of the extension needs the server that was built with it.
    const build = createHash("sha256")
      .update(await fs.promises.readFile(this.wheel))
      .digest("hex")
      .slice(0, 12);
    const environment = path.join(this.releases, build);
    const installed = () => [path.join(environment, SCRIPTS, SERVER + EXE)].find(isExecutable);
    if (!this.work && !installed() && (await vscode.window.showWarningMessage(say("missing"), say("install")))) {
      this.work ??= this.installWithProgress(environment).finally(() => {
        this.work = undefined;
        this.onChange();
      });
      this.onChange();
    }
    await this.work;
    return installed();
  }

  private async installWithProgress(environment: string): Promise<void> {
    const options = { location: vscode.ProgressLocation.Notification, title: say("installing"), cancellable: true };
    await vscode.window.withProgress(options, async (_, token) => {
      const cancel = new AbortController();
      token.onCancellationRequested(() => cancel.abort());
      await this.install(environment, cancel.signal).catch((error: Error) => {
        if (!cancel.signal.aborted) void vscode.window.showErrorMessage(say("installFailed", error.message));
      });
    });
  }

  /** Tries each Python in turn, since onnxruntime has no wheel for the newest for months. */
  private async install(environment: string, signal: AbortSignal): Promise<void> {
    const clear = () => fs.promises.rm(this.releases, { recursive: true, force: true, maxRetries: 5 });
    let failure: unknown;
    await clear();
    for await (const python of pythons(signal)) {
      try {
        await run(python, ["-m", "venv", environment], signal);
        await run(
          [path.join(environment, SCRIPTS, "python" + EXE)],
          ["-m", "pip", "install", "--quiet", this.wheel],
          signal,
        );
        return;
      } catch (error) {
        this.log.error(`${python.join(" ")}: ${(error as Error).message}`);
        failure ??= error;
        await clear();
      }
    }
    throw failure ?? new Error(say("noPython"));
  }
}

/** The command for each distinct Python on PATH that is new enough. */
async function* pythons(signal: AbortSignal): AsyncGenerator<string[]> {
  const seen = new Set<string>();
  for (const [name, ...options] of PYTHONS) {
    const program = onPath(name);
    if (!program || signal.aborted) continue;
    const identity = await run([program, ...options], ["-c", IDENTIFY], signal).catch(() => "");
    if (identity && !seen.has(identity)) yield [program, ...options];
    seen.add(identity);
  }
}

/** Runs outside the workspace, whose files must not stand in for Python's modules. */
function run([python, ...options]: string[], args: string[], signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(python, [...options, "-I", ...args], { cwd: os.homedir(), signal }, (error, stdout, stderr) => {
      // venv gives its reason on standard output.
      if (error) reject(new Error((stdout + stderr).trim().slice(-LONGEST_REASON) || error.message));
      else resolve(stdout);
    });
  });
}

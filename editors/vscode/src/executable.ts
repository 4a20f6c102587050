/** Finds the server, or installs it from the wheel that the extension carries. */

import { execFile } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { say } from "./messages";
import { setting } from "./settings";

const SERVER = "nimfasele-ls";
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const [SCRIPTS, EXE] = process.platform === "win32" ? ["Scripts", ".exe"] : ["bin", ""];

export async function findServer(context: vscode.ExtensionContext): Promise<string | undefined> {
  // VS Code withholds an untrusted workspace's value of this setting.
  const chosen = setting<string>("serverPath");
  if (chosen) {
    const found = resolve(chosen);
    if (!found) void vscode.window.showErrorMessage(`${say("badPath")} ${withoutLinks(chosen)}`);
    return found;
  }
  const environment = path.join(context.globalStorageUri.fsPath, "server");
  const release = path.join(environment, context.extension.packageJSON.version);
  const own = path.join(release, SCRIPTS, SERVER + EXE);
  const found = onPath(SERVER) ?? [own].find(isExecutable);
  if (found || !(await vscode.window.showWarningMessage(say("missing"), say("install")))) return found;
  try {
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title: say("installing") }, () => {
      fs.rmSync(environment, { recursive: true, force: true });
      return install(context.asAbsolutePath("dist"), release);
    });
    return own;
  } catch (error) {
    void vscode.window.showErrorMessage(`${say("installFailed")} ${withoutLinks((error as Error).message.slice(-400))}`);
    return undefined;
  }
}

async function install(bundled: string, environment: string): Promise<void> {
  const wheel = path.join(bundled, fs.readdirSync(bundled).find((name) => name.endsWith(".whl"))!);
  await runPython(await findPython(), "-m", "venv", environment);
  await runPython(path.join(environment, SCRIPTS, "python" + EXE), "-m", "pip", "install", "--quiet", wheel);
}

async function findPython(): Promise<string> {
  for (const python of PYTHONS.flatMap((name) => onPath(name) ?? [])) {
    const isNewEnough = runPython(python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))");
    if (await isNewEnough.then(() => true, () => false)) return python;
  }
  throw new Error(say("noPython"));
}

/** Runs outside the workspace, whose files must not stand in for Python's modules. */
function runPython(python: string, ...args: string[]): Promise<unknown> {
  return promisify(execFile)(python, ["-I", ...args], { cwd: os.homedir() });
}

function resolve(chosen: string): string | undefined {
  if (path.basename(chosen) === chosen) return onPath(chosen);
  const workspace = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  return [path.resolve(workspace ?? os.homedir(), chosen.replace(/^~(?=[\\/])/, os.homedir()))].find(isExecutable);
}

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name.endsWith(EXE) ? name : name + EXE)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Notifications turn [text](command:…) into a link. */
function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

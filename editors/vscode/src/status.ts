// The language status item: the compiler, the model and the device, and the one thing to do next.

import * as vscode from "vscode";
import { messageOf } from "./messages";
import { dropped, selector, served, type Server, type Status } from "./server";

const { Information, Warning, Error: Failure } = vscode.LanguageStatusSeverity;

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.languages.createLanguageStatusItem("darn.status", selector);
  item.name = item.text = "darn";
  const show = (severity: vscode.LanguageStatusSeverity, detail: string, command: vscode.Command): void => {
    Object.assign(item, { severity, detail, command });
  };
  const update = async (): Promise<void> => {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !served(document)) {
      return;
    }
    try {
      const status = await server.ask("darn.status", document);
      if (document === vscode.window.activeTextEditor?.document) {
        show(status.compilerProblem ? Warning : Information, describe(status), nextStep(status));
      }
    } catch (error) {
      if (!dropped(error)) {
        show(Failure, messageOf(error), { title: "Restart", command: "darn.restart" });
      }
    }
  };
  void update();
  return vscode.Disposable.from(item, server.onDidCheck(update), vscode.window.onDidChangeActiveTextEditor(update));
}

function describe(status: Status): string {
  const compiler = !vscode.workspace.isTrusted ? "no compiler in Restricted Mode" : status.compilerProblem ? "no compiler" : status.compiler;
  const model = {
    off: "model off",
    missing: "model not downloaded",
    ready: status.device ? `${status.model} on ${status.device}` : `${status.model}, idle`,
  }[status.modelState];
  return `${compiler} · ${model}`;
}

function nextStep(status: Status): vscode.Command {
  if (!vscode.workspace.isTrusted) {
    return { title: "Manage trust", command: "workbench.trust.manage" };
  }
  if (status.compilerProblem) {
    const walkthrough = ["darn.darn#start"];
    return { title: "How to install one", tooltip: status.compilerProblem, command: "workbench.action.openWalkthrough", arguments: walkthrough };
  }
  if (status.modelState === "missing") {
    return { title: "Download the model", command: "darn.downloadModel" };
  }
  return { title: "Show log", command: "darn.showLog" };
}

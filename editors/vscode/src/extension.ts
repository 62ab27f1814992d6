// The commands. The client registers the server's own, such as darn.findBug, so these have other names.

import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { Examples } from "./examples";
import { HeatMap } from "./heat";
import { findTheBug } from "./leads";
import { complain, tell } from "./messages";
import { Patches } from "./patches";
import { fixFailingTest } from "./project";
import { Runs } from "./runs";
import { served, Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const heat = new HeatMap(server);
  const patches = new Patches(server);
  const examples = new Examples(server, patches);
  const runs = new Runs(server, patches, examples);
  const commands: Record<string, () => void | Promise<void>> = {
    run: () => runs.run(editor().document),
    runWithArguments: () => runs.runWithArguments(editor().document),
    fixCrash: () => runs.fixLastCrash(editor().document),
    wrongOutput: () => runs.correctLastOutput(editor().document),
    findTheBug: () => findTheBug(server, editor()),
    addExample: () => runs.addExample(editor().document),
    fixUsingExamples: async () => examples.search((await examples.programInView()) ?? editor().document),
    fixFailingTest: () => fixFailingTest(patches, context.workspaceState, editor().document),
    applyPatch: () => patches.apply(),
    nextPatch: () => patches.next(),
    toggleHeatMap: () => heat.toggle(editor().document),
    fixAll: () => patches.repair(editor().document),
    showDismissed: async () => {
      const count = await server.ask("darn.restore", editor().document);
      void tell(count > 0 ? "What you dismissed in this file is shown again." : "Nothing is dismissed in this file.");
    },
    downloadModel: () => server.downloadModel(),
    openSample: async () => {
      const content = await readFile(context.asAbsolutePath("walkthrough/sample.c"), "utf8");
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "c", content }));
    },
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };
  context.subscriptions.push(heat, patches, examples, runs, showStatus(server, context.extensionUri));
  for (const [name, run] of Object.entries(commands)) {
    const guarded = (): Promise<void> => Promise.resolve().then(run).catch(complain);
    context.subscriptions.push(vscode.commands.registerCommand(`darn.${name}`, guarded));
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function editor(): vscode.TextEditor {
  const active = vscode.window.activeTextEditor;
  if (!active || !served(active.document)) {
    throw new Error("Open a C, C++, Python or Java file first.");
  }
  return active;
}

// The commands. The client registers the server's own, such as darn.findBug, so these have other names.

import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { addExample } from "./examples";
import { HeatMap } from "./heat";
import { findTheBug } from "./leads";
import { complain, tell } from "./messages";
import { Patches } from "./patches";
import { served, Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const heat = new HeatMap(server);
  const patches = new Patches(server);
  const commands: Record<string, () => void | Promise<void>> = {
    findTheBug: () => findTheBug(server, editor()),
    addExample: () => addExample(editor().document),
    fixUsingExamples: () => patches.search(editor().document),
    applyPatch: () => patches.apply(),
    nextPatch: () => patches.next(),
    toggleHeatMap: () => heat.toggle(editor().document),
    fixAll: () => patches.repair(editor().document),
    showDismissed: async () => void tell(`Dismissals undone: ${await server.ask("darn.restore", editor().document)}.`),
    downloadModel: () => server.downloadModel(),
    openSample: async () => {
      const content = await readFile(context.asAbsolutePath("walkthrough/sample.c"), "utf8");
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "c", content }));
    },
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };
  context.subscriptions.push(heat, patches, showStatus(server, context.extensionUri));
  for (const [name, run] of Object.entries(commands)) {
    context.subscriptions.push(vscode.commands.registerCommand(`darn.${name}`, () => Promise.resolve().then(run).catch(complain)));
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function editor(): vscode.TextEditor {
  const active = vscode.window.activeTextEditor;
  if (!active || !served(active.document)) {
    throw new Error("Open a C, Python or Java file first.");
  }
  return active;
}

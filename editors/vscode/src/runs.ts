// Run with darn, and what can follow a run: a search that stops its crash, or an example made from it.

import * as path from "node:path";
import * as vscode from "vscode";
import { saveFiles, type Examples } from "./examples";
import { mayRun, offer, tell } from "./messages";
import type { Patches } from "./patches";
import { selector, type RunReport, type Server } from "./server";
import { Terminal } from "./terminal";

interface Run extends RunReport {
  program: vscode.Uri;
  record: string;
}

export class Runs implements vscode.Disposable {
  private readonly terminal: Terminal;
  /** These two are keyed by the program's address. */
  private readonly lastRuns = new Map<string, Run>();
  private readonly lastArguments = new Map<string, string>();
  private readonly actions = vscode.languages.registerCodeActionsProvider(selector, {
    provideCodeActions: (document, _, { diagnostics }) => this.quickFixes(document, diagnostics),
  }, { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] });

  constructor(private readonly server: Server, private readonly patches: Patches, private readonly examples: Examples) {
    this.terminal = new Terminal(server);
  }

  async run(document: vscode.TextDocument): Promise<void> {
    const run = await this.start(document);
    if (run?.fixable) {
      offer(`${run.message}.`, { [fixTitle(run)]: () => this.fixCrash(run) });
    } else if (run?.ending === "finished") {
      offer(`${run.message}.`, { "The output is wrong": () => this.correctOutput(run) });
    }
  }

  async runWithArguments(document: vscode.TextDocument): Promise<void> {
    const line = await vscode.window.showInputBox({
      title: "Run with arguments",
      prompt: "Type what would follow the program's name. Later runs use it too.",
      value: this.lastArguments.get(document.uri.toString()),
    });
    if (line !== undefined) {
      this.lastArguments.set(document.uri.toString(), line);
      await this.run(document);
    }
  }

  async addExample(document: vscode.TextDocument): Promise<void> {
    const run = await this.start(document, "Type your example's input here. Then you can correct the output.");
    if (run) {
      await this.correctOutput(run);
    }
  }

  async fixLastCrash(document: vscode.TextDocument): Promise<void> {
    const run = this.lastRun(document);
    if (run.ending === "finished" || run.ending === "unbuilt") {
      return void tell(`The last run did not crash: ${run.message}.`);
    }
    await this.fixCrash(run);
  }

  async correctLastOutput(document: vscode.TextDocument): Promise<void> {
    await this.correctOutput(this.lastRun(document));
  }

  dispose(): void {
    this.actions.dispose();
    this.terminal.dispose();
  }

  private async start(document: vscode.TextDocument, ...advice: string[]): Promise<Run | undefined> {
    if (!mayRun()) {
      return;
    }
    if (document.isUntitled) {
      throw new Error("Save this file first, so that darn can run it.");
    }
    await saveFiles(path.dirname(document.fileName), (file) => file === document || isSource(file, document));
    const program = document.uri;
    const line = this.lastArguments.get(program.toString()) ?? "";
    const command = `${path.basename(document.fileName)} ${line}`.trim();
    const record = await this.terminal.run(document, line, [`Running ${command}`, ...advice]);
    if (record === undefined) {
      return;
    }
    const report = await this.server.ask("darn.ran", await vscode.workspace.openTextDocument(program), { record });
    const run = { ...report, program, record };
    this.lastRuns.set(program.toString(), run);
    return run;
  }

  private lastRun(document: vscode.TextDocument): Run {
    const run = this.lastRuns.get(document.uri.toString());
    if (!run) {
      throw new Error("Choose Run with darn first, so that darn can see what goes wrong.");
    }
    return run;
  }

  private async fixCrash({ program, record }: Run): Promise<void> {
    await this.patches.search(await vscode.workspace.openTextDocument(program), { record });
  }

  private async correctOutput({ program, record, ending, message }: Run): Promise<void> {
    if (ending === "unbuilt") {
      return void tell(`${message}. Fix its errors first.`);
    }
    await this.examples.keep(await vscode.workspace.openTextDocument(program), record);
  }

  /** The notification after a run soon hides, and the squiggle stays. */
  private quickFixes(document: vscode.TextDocument, diagnostics: readonly vscode.Diagnostic[]): vscode.CodeAction[] {
    const run = this.lastRuns.get(document.uri.toString());
    const crashes = diagnostics.filter(isCrash);
    if (!run?.fixable || crashes.length === 0) {
      return [];
    }
    const action = new vscode.CodeAction(fixTitle(run), vscode.CodeActionKind.QuickFix);
    action.command = { title: action.title, command: "darn.fixCrash" };
    action.diagnostics = crashes;
    return [action];
  }
}

/** A program that had to be stopped has not crashed, as its user sees it. */
function fixTitle(run: Run): string {
  return run.ending === "crashed" ? "Fix this crash" : "Make it finish";
}

function isCrash(diagnostic: vscode.Diagnostic & { data?: { kind?: string } }): boolean {
  return diagnostic.source === "darn" && diagnostic.data?.kind === "runtime";
}

/** VS Code takes a C header for C++. */
function isSource(file: vscode.TextDocument, program: vscode.TextDocument): boolean {
  return file.languageId === program.languageId || file.fileName.endsWith(".h");
}

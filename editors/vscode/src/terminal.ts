// The terminal in which `darn run` runs. darn is its first process, so no shell ever reads a name or an argument.

import { watch } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

export class Terminal implements vscode.Disposable {
  private shown?: vscode.Terminal;

  constructor(private readonly server: Server) {}

  /** Runs a program, and ends any run before it. It returns the run's record, or nothing if it is closed too soon. */
  async run(document: vscode.TextDocument, line: string, heading: string[]): Promise<string | undefined> {
    const scratch = await mkdtemp(path.join(tmpdir(), "darn-run-"));
    try {
      const recordFile = path.join(scratch, "record.json");
      const plan = await this.server.ask("darn.prepareRun", document, { recordFile, arguments: line });
      const planFile = path.join(scratch, "plan.json"); // since VS Code would expand any ${...} in shellArgs
      await writeFile(planFile, JSON.stringify(plan));
      this.shown?.dispose();
      this.shown = vscode.window.createTerminal({
        name: "darn",
        shellPath: this.server.command,
        shellArgs: ["terminal", planFile],
        cwd: homedir(), // or VS Code may ask which folder of the workspace is meant
        message: `\x1b[2m${heading.map((text) => text.replace(/\p{Cc}/gu, " ")).join("\r\n")}\x1b[0m`,
        isTransient: true, // or reloading the window would run it again
      });
      this.shown.show();
      return await recordOf(this.shown, recordFile);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  dispose(): void {
    this.shown?.dispose();
  }
}

/** darn writes the record all at once, when the run ends. */
function recordOf(terminal: vscode.Terminal, file: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const finish = (record?: string): void => {
      watcher.close();
      listener.dispose();
      resolve(record);
    };
    const look = (): void => void readFile(file, "utf8").then(finish, () => undefined);
    const watcher = watch(path.dirname(file), look).on("error", () => finish());
    const listener = vscode.window.onDidCloseTerminal((closed) => closed === terminal && finish());
    look();
  });
}

// A program's examples are NAME.in and NAME.out in a folder beside it, which `darn fix --tests` reads too.

import { mkdir, readdir, writeFile } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { tell } from "./messages";
import type { Server } from "./server";

/** The argument of darn.mend that names the tests. Without a folder, they are darn.toml's. */
interface Tests {
  tests?: string;
}

function folderOf(document: vscode.TextDocument): string {
  if (document.isUntitled) {
    throw new Error("Save this file first. Its examples are kept in a folder beside it.");
  }
  const { dir, name } = path.parse(document.fileName);
  return path.join(dir, `${name}-tests`);
}

async function filesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) => (error.code === "ENOENT" ? [] : Promise.reject(error)));
}

/** An input box has one line, so \n stands for a line's end, and \\ for a backslash. */
async function askFor(title: string, prompt: string): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({ title, prompt: `${prompt} Write \\n for a new line.`, ignoreFocusOut: true });
  const text = typed?.replace(/\\([n\\])/g, (_, letter) => (letter === "n" ? "\n" : "\\"));
  return text && !text.endsWith("\n") ? `${text}\n` : text;
}

/** Returns the new example's file of input, or nothing if the user thought better of it. */
async function record(folder: string): Promise<string | undefined> {
  const input = await askFor("Add example: the input (1/2)", "What would you type into the program? Leave it empty if it reads nothing.");
  if (input === undefined) {
    return;
  }
  const output = await askFor("Add example: the output (2/2)", "What should it print? Include any questions that it asks.");
  if (output === undefined) {
    return;
  }
  await mkdir(folder, { recursive: true });
  const taken = new Set((await filesIn(folder)).map((file) => path.parse(file).name));
  let number = 1;
  while (taken.has(`example${number}`)) {
    number++;
  }
  const stem = path.join(folder, `example${number}`);
  await writeFile(`${stem}.out`, output, { flag: "wx" });
  await writeFile(`${stem}.in`, input, { flag: "wx" });
  return `${stem}.in`;
}

export async function addExample(document: vscode.TextDocument): Promise<void> {
  const file = await record(folderOf(document));
  if (!file) {
    return;
  }
  const name = path.relative(path.dirname(document.fileName), file);
  const next = { "Fix using examples": "darn.fixUsingExamples", "Add another": "darn.addExample" };
  void tell(`Saved as ${name}, with its output beside it.`, ...Object.keys(next)).then(async (choice) => {
    if (choice) {
      await vscode.window.showTextDocument(document);
      await vscode.commands.executeCommand(next[choice as keyof typeof next]);
    }
  });
}

/** Returns the user's examples or the project's tests. With both it asks which, and with neither it asks for an example. */
export async function chooseTests(server: Server, document: vscode.TextDocument): Promise<Tests | undefined> {
  const folder = folderOf(document);
  const own = (await filesIn(folder)).some((file) => file.endsWith(".in"));
  const { projectTests } = await server.ask("darn.status", document);
  if (own && projectTests) {
    const choices = [
      { label: "My examples", description: path.basename(folder), tests: folder },
      { label: "The project's tests", description: "darn.toml" },
    ];
    const chosen = await vscode.window.showQuickPick(choices, { title: "Which tests should the patch pass?" });
    return chosen && { tests: chosen.tests };
  }
  if (projectTests) {
    return {};
  }
  return own || (await record(folder)) ? { tests: folder } : undefined;
}

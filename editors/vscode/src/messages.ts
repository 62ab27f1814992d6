import * as vscode from "vscode";
import { dropped } from "./server";

/** Breaks Markdown's links, which VS Code follows even in a notification. The user's code could spell one. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

export async function tell(message: string, ...buttons: string[]): Promise<string | undefined> {
  return vscode.window.showInformationMessage(plain(message), ...buttons);
}

/** Shows a message with buttons, and does what the one that is chosen says. */
export function offer(message: string, buttons: Record<string, () => unknown>): void {
  tell(message, ...Object.keys(buttons)).then((choice) => choice && buttons[choice]?.()).catch(complain);
}

/** Returns whether the user's program may be run, and says why if it may not. */
export function mayRun(): boolean {
  if (!vscode.workspace.isTrusted) {
    const manage = (): unknown => vscode.commands.executeCommand("workbench.trust.manage");
    offer("This runs your program, which Restricted Mode forbids.", { "Manage trust": manage });
  }
  return vscode.workspace.isTrusted;
}

export function messageOf(error: unknown): string {
  return plain(error instanceof Error ? error.message : String(error));
}

export function complain(error: unknown): void {
  if (!dropped(error)) {
    void vscode.window.showWarningMessage(messageOf(error));
  }
}

// The language server's process, its settings and its commands.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Errands } from "./progress";

export const languages = ["c", "python", "java"];
export const selector = ["file", "untitled"].flatMap((scheme) => languages.map((language) => ({ scheme, language })));

export interface Status {
  compiler: string;
  compilerProblem?: string;
  model: string;
  modelState: "ready" | "missing" | "off";
  device: string;
  projectTests: boolean;
}

export interface Lead {
  range: lsp.Range;
  rank: number;
  heat: number;
  why: string;
}

export interface Candidate {
  title: string;
  checked: string;
  verdict: string;
  edit: { documentChanges: { edits: lsp.TextEdit[] }[] };
}

/** What each of the server's commands on a document returns. */
interface Results {
  "darn.status": Status;
  "darn.findBug": Lead[];
  "darn.scores": Lead[];
  "darn.repair": { message: string; candidates: Candidate[] };
  "darn.mend": { message: string; candidates: Candidate[] };
  "darn.restore": number;
}

interface Manifest {
  contributes: { configuration: { properties: Record<string, unknown> } };
}

export function served(document: vscode.TextDocument): boolean {
  return vscode.languages.match(selector, document) > 0;
}

/** Whether a request was cancelled, or overtaken by an edit. */
export function dropped(error: unknown): boolean {
  const codes: number[] = [lsp.LSPErrorCodes.RequestCancelled, lsp.LSPErrorCodes.ContentModified];
  return error instanceof lsp.ResponseError && codes.includes(error.code);
}

export class Server {
  readonly log = vscode.window.createOutputChannel("darn", { log: true });
  private readonly checked = new vscode.EventEmitter<void>();
  /** Fires when the server has worked on a document, which may change its status. */
  readonly onDidCheck = this.checked.event;
  private command: string;
  private running: Promise<lsp.LanguageClient>;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.command = this.wantedCommand();
    this.running = this.start();
    context.subscriptions.push(
      this.log,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.configure()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.configure()),
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (this.command !== this.wantedCommand()) {
          this.restart();
        } else if (change.affectsConfiguration("darn")) {
          await this.configure();
        }
      }),
    );
  }

  async ask<C extends keyof Results>(command: C, document: vscode.TextDocument, more: object = {}): Promise<Results[C]> {
    const client = await this.running;
    const argument = { uri: client.code2ProtocolConverter.asUri(document.uri), ...more };
    const result = await client.sendRequest<Results[C]>("workspace/executeCommand", { command, arguments: [argument] });
    if (command !== "darn.status") {
      this.checked.fire(); // the model may have run for the first time
    }
    return result;
  }

  async downloadModel(): Promise<void> {
    await (await this.running).sendRequest("workspace/executeCommand", { command: "darn.setup" });
  }

  restart(): void {
    this.command = this.wantedCommand();
    this.running = this.stop().then(() => this.start());
    this.checked.fire();
  }

  async stop(): Promise<void> {
    // One that failed to start, or is stuck, has been ended by its client.
    await this.running.then((client) => client.dispose()).catch((error: unknown) => this.log.warn(String(error)));
  }

  private wantedCommand(): string {
    const own = this.context.asAbsolutePath(process.platform === "win32" ? "bin/darn.exe" : "bin/darn");
    return vscode.workspace.getConfiguration("darn").get<string>("path") || own;
  }

  private async start(): Promise<lsp.LanguageClient> {
    const command = this.command;
    const errands = new Errands((token) => client.sendNotification(lsp.WorkDoneProgressCancelNotification.type, { token }));
    const client: lsp.LanguageClient = new lsp.LanguageClient("darn", "darn", { command, args: ["serve"] }, {
      documentSelector: selector,
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationOptions: () => this.settings(),
      middleware: {
        handleWorkDoneProgress: (token, news, next) => errands.hear(token, news) || next(token, news),
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          this.checked.fire();
        },
      },
    });
    client.onDidChangeState(() => errands.endAll());
    await client.start().catch((cause: unknown) => {
      throw new Error(`darn could not start ${command}. Correct the setting darn.path, or install the extension again.`, { cause });
    });
    return client;
  }

  private async configure(): Promise<void> {
    await (await this.running).sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: this.settings() });
  }

  /** Only declared settings are passed on, since a workspace may write any key at all, "trust" included. */
  private settings(): object {
    const given = vscode.workspace.getConfiguration();
    const declared = Object.keys((this.context.extension.packageJSON as Manifest).contributes.configuration.properties);
    const entries = declared.filter((key) => key !== "darn.path").map((key) => [key.slice("darn.".length), given.get(key)] as const);
    // VS Code trusts a window with no folder unasked, which says nothing of the project round a loose file.
    const trust = !vscode.workspace.isTrusted ? "restricted" : vscode.workspace.workspaceFolders?.length ? "trusted" : "ask";
    return { ...Object.fromEntries(entries), trust };
  }
}

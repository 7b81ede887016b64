import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { servedSchemes } from "./editor";
import { fallbacks, yieldCallHierarchy } from "./fallback";
import { Gone } from "./mark";
import type { Change, Commands, Problem } from "./protocol";
import { Repeats } from "./repeats";
import { explicitSettings, serverPath } from "./settings";
import type { StatusBar } from "./statusBar";
import { escapeLinks, inform, messageOf } from "./text";

/** The server is not running. The message says why, and what to do. */
class Unavailable extends Error {}

/** Presents a lens or a code action. Returns undefined to leave it to the server. */
export type Presenter = (command: string, args: object) => Promise<void> | undefined;

/** Gives nothing once the token is cancelled, since neither the result nor the error is then wanted. */
export async function unlessCancelled<T>(work: Promise<T>, token: vscode.CancellationToken): Promise<T | undefined> {
  try {
    const result = await work;
    return token.isCancellationRequested ? undefined : result;
  } catch (error) {
    if (token.isCancellationRequested) {
      return undefined;
    }
    throw error;
  }
}

/** The language server's process, and its commands. */
export class Server {
  readonly log = vscode.window.createOutputChannel("Sextant", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the index or the settings have changed. */
  readonly onDidChange = this.changed.event;
  private readonly settled = new vscode.EventEmitter<void>();
  /** Fires after a pause that follows any change, unsaved edits and commits included. */
  readonly onDidSettle = this.settled.event;
  readonly repeats = new Repeats();
  private readonly problemsByFolder = new Map<string | undefined, Problem[]>();
  private client: Promise<LanguageClient> | undefined;
  private present: Presenter | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly statusBar: StatusBar,
  ) {}

  /** Has lenses and code actions presented here rather than by the server's plain prompts. */
  intercept(present: Presenter): void {
    this.present = present;
  }

  /** What is wrong with the settings of the folders that are open. */
  get problems(): Problem[] {
    const folders = vscode.workspace.workspaceFolders?.map((folder) => folder.uri.toString()) ?? [undefined];
    const all = folders.flatMap((folder) => this.problemsByFolder.get(folder) ?? []);
    return [...new Map(all.map((problem) => [problem.message, problem])).values()];
  }

  /** Starts the server, after stopping any earlier one. */
  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.launch());
    await this.client;
  }

  async stop(): Promise<void> {
    try {
      await (await this.client)?.dispose();
    } catch (error) {
      this.log.debug(`The last server did not stop cleanly: ${messageOf(error)}`);
    }
  }

  async execute<Name extends keyof Commands>(
    name: Name,
    args: Commands[Name][0],
    token?: vscode.CancellationToken,
  ): Promise<Commands[Name][1]> {
    const client = await this.client;
    if (!client || client.state === State.Stopped) {
      throw new Unavailable("The server has stopped. Run Sextant: Restart Server.");
    }
    const params = { command: `sextant.${name}`, arguments: [args] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params, token)) as Commands[Name][1];
  }

  /** Waits for some work, and tells the user if it fails. */
  async report(work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (error instanceof Gone) {
        inform(error.message);
        return;
      }
      const remedies: Record<string, () => unknown> =
        error instanceof Unavailable
          ? {
              "Open Settings": () =>
                vscode.commands.executeCommand("workbench.action.openSettings", "sextant.server.path"),
              "Restart Server": () => vscode.commands.executeCommand("sextant.server.restart"),
              "Show Log": () => this.log.show(),
            }
          : {};
      void vscode.window
        .showErrorMessage(escapeLinks(`Sextant: ${messageOf(error)}`), ...Object.keys(remedies))
        .then((choice) => choice && remedies[choice]?.());
    }
  }

  /** Makes the server read its settings again. */
  async settingsChanged(): Promise<void> {
    const client = await this.client?.catch(() => undefined);
    if (client?.isRunning()) {
      await client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    }
  }

  private async launch(): Promise<LanguageClient> {
    try {
      const command = findBinary(serverPath(), this.context.extensionPath);
      this.log.info(`Starting ${command}`);
      const client = new LanguageClient("sextant", "Sextant", { command, args: ["lsp"] }, this.clientOptions());
      this.followChanges(client);
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Stopped) {
          this.repeats.clear();
          this.statusBar.failed("The server has stopped.");
        } else {
          this.statusBar.ready();
        }
      });
      await client.start();
      yieldCallHierarchy(client);
      return client;
    } catch (error) {
      this.statusBar.failed(messageOf(error));
      throw new Unavailable(messageOf(error), { cause: error });
    }
  }

  private followChanges(client: LanguageClient): void {
    client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { sextantChanged: true, sextantSettled: true, sextantDropsRepeats: true };
      },
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    client.onNotification("sextant/changed", ({ folder, problems }: Change) => {
      this.problemsByFolder.set(folder && vscode.Uri.parse(folder).toString(), problems);
      this.showProblems();
      this.changed.fire();
    });
    client.onNotification("sextant/settled", () => this.settled.fire());
  }

  showProblems(): void {
    this.statusBar.warn(this.problems.map((problem) => problem.message));
  }

  private clientOptions(): LanguageClientOptions {
    const { extension } = this.context;
    return {
      documentSelector: servedSchemes.map((scheme) => ({ scheme })),
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => ({ sextant: explicitSettings(extension) }),
      middleware: {
        ...fallbacks(),
        handleDiagnostics: (uri, diagnostics, next) => this.repeats.handle(uri, diagnostics, next),
        executeCommand: (command, args: unknown[], next): unknown => {
          const { show, ...rest } = (args[0] ?? {}) as { show?: boolean };
          return (show ? this.present?.(command, rest) : undefined) ?? next(command, args);
        },
        handleWorkDoneProgress: (token, progress, next) => {
          this.statusBar.progress(token, progress);
          if (progress.kind === "end") {
            next(token, progress); // lets the client forget the token
          }
        },
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) => explicitSettings(extension, scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
        },
      },
    };
  }
}

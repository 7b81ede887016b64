// The panel that shows the map as a picture. The drawing is done in ../picture.

import { posix } from "node:path";
import * as vscode from "vscode";
import type { FromPicture, Line, ToPicture } from "../picture/messages";
import { activeTarget, open } from "./editor";
import type { Goals } from "./goals";
import type { Place } from "./protocol";
import { type Server, unlessCancelled } from "./server";
import { messageOf } from "./text";

/** The server makes a part for each hundred tokens or so, and some fifteen boxes fill a screen. */
const budget = 1700;

export class MapPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private readonly listeners: vscode.Disposable;
  /** The folder or file that is shown, or is about to be. With no workspace folder there is none. */
  private target: vscode.Uri | undefined;
  /** Where the paths of the map on show start. */
  private root: vscode.Uri | undefined;
  private changed: Place[] = [];
  private mapping = new vscode.CancellationTokenSource();
  private following = new vscode.CancellationTokenSource();

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: Server,
    private readonly goals: Goals,
  ) {
    this.listeners = vscode.Disposable.from(
      goals.onDidChange(() => this.mark()),
      server.onDidSettle(() => void this.followChange()),
    );
  }

  /** Shows the map of a folder or a file, or else of a workspace folder. */
  async show(target?: vscode.Uri): Promise<void> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    const active = activeTarget().uri;
    if (!target && !active && folders.length > 1) {
      target = (await vscode.window.showWorkspaceFolderPick())?.uri;
      if (!target) {
        return;
      }
    }
    this.target = target ?? (active ? vscode.Uri.parse(active) : folders[0]?.uri);
    if (this.panel) {
      this.panel.reveal();
      await this.load();
    } else {
      this.panel = this.createPanel(); // which loads once the picture is ready
    }
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const localResourceRoots = ["out", "media"].map((folder) => vscode.Uri.joinPath(this.extensionUri, folder));
    const panel = vscode.window.createWebviewPanel("sextant.map", "Map", vscode.ViewColumn.Active, {
      enableScripts: true,
      enableForms: false,
      retainContextWhenHidden: true, // a file opens over the map, and the user comes back to the same box
      localResourceRoots,
    });
    panel.iconPath = new vscode.ThemeIcon("map");
    panel.webview.html = this.page(panel.webview);
    panel.webview.onDidReceiveMessage((message: FromPicture) => this.server.report(this.receive(message)));
    panel.onDidChangeViewState(() => this.followChange());
    panel.onDidDispose(() => {
      this.mapping.cancel();
      this.following.cancel();
      [this.panel, this.root] = [undefined, undefined];
    });
    return panel;
  }

  /** The page holds nothing of the workspace's, and may load nothing but its own script and styles. */
  private page(webview: vscode.Webview): string {
    const address = (path: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.extensionUri, path)).toString();
    const nonce = crypto.randomUUID();
    const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
    return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" href="${address("media/map.css")}">
<title>Map</title>
</head>
<body><script nonce="${nonce}" src="${address("out/picture.js")}"></script></body>
</html>`;
  }

  private async receive(message: FromPicture): Promise<void> {
    if (message.type === "ready") {
      await this.load();
    } else if (this.root && !message.path.split("/").includes("..")) {
      const uri = vscode.Uri.joinPath(this.root, message.path);
      if (message.type === "open") {
        await open({ uri: uri.toString(), line: message.line });
      } else {
        this.target = uri;
        await this.load();
      }
    }
  }

  private send(message: ToPicture): void {
    void this.panel?.webview.postMessage(message);
  }

  private async load(): Promise<void> {
    this.mapping.cancel();
    const { token } = (this.mapping = new vscode.CancellationTokenSource());
    this.send({ type: "busy" });
    try {
      const map = await unlessCancelled(
        this.server.execute("map", { path: this.target?.toString(), budget }, token),
        token,
      );
      if (!map || !this.panel) {
        return;
      }
      const steps = map.path === "." ? [] : map.path.split("/");
      this.root = vscode.Uri.joinPath(vscode.Uri.parse(map.uri), ".", ...steps.map(() => ".."));
      const root = posix.basename(this.root.path);
      this.panel.title = `Map of ${steps.at(-1) ?? root}`;
      this.send({ type: "map", map, root });
    } catch (error) {
      this.send({ type: "failure", message: messageOf(error) });
      return;
    }
    this.mark();
    await this.followChange();
  }

  /** Finds the uncommitted change again. The Impact view is where a failure to read it is shown. */
  private async followChange(): Promise<void> {
    this.following.cancel();
    if (!this.root || !this.panel?.visible) {
      return;
    }
    const { token } = (this.following = new vscode.CancellationTokenSource());
    const impact = await this.server.execute("impact", { uri: this.root.toString() }, token).catch(() => undefined);
    if (!token.isCancellationRequested) {
      this.changed = impact?.changed.filter((file) => file.status !== "removed") ?? [];
      this.mark();
    }
  }

  private mark(): void {
    const { root } = this;
    if (!root) {
      return;
    }
    const inMap = (places: Place[]): Line[] => {
      const lines = places.map(({ uri, line = 1 }) => ({
        path: posix.relative(root.path, vscode.Uri.parse(uri).path),
        line,
      }));
      return lines.filter(
        ({ path }, i) => !path.startsWith("../") && lines.findIndex((first) => first.path === path) === i,
      );
    };
    const { title = "", files = [] } = this.goals.current ?? {};
    this.send({ type: "marks", marks: { title, goal: inMap(files), change: inMap(this.changed) } });
  }
}

// The commands that look after the index and the model.

import { basename } from "node:path";
import * as vscode from "vscode";
import { activeTarget, open } from "./editor";
import { fileIcon } from "./icons";
import { separator } from "./pick";
import type { Status } from "./protocol";
import { type Server, unlessCancelled } from "./server";
import { count, dotted, escapeIcons, inform } from "./text";

interface Entry extends vscode.QuickPickItem {
  run?: () => unknown;
}

/** Lists what is indexed and what is not, with the actions that change it. */
export async function showStatus(server: Server): Promise<void> {
  const status = server.execute("status", activeTarget());
  const entry = await vscode.window.showQuickPick<Entry>(
    status.then<Entry[]>((known) => entries(known, server)),
    { title: "Sextant Status", placeHolder: "Select an action, or search the skipped files", matchOnDescription: true },
  );
  await entry?.run?.();
}

function entries(status: Status, server: Server): Entry[] {
  const command = (id: string, argument?: string) => () => vscode.commands.executeCommand(id, argument);
  const openSettings = command("workbench.action.openSettings", "@ext:sextant.sextant");
  const languages = Object.entries(status.languages)
    .sort(([, a], [, b]) => b - a)
    .map(([language, files]) => `${files.toLocaleString(vscode.env.language)} ${language}`);
  const skipped = status.skipped.map((file) => ({
    label: escapeIcons(file.path),
    description: file.reason,
    run: () => open(file),
    ...fileIcon(file),
  }));
  const relative = (uri: string) => escapeIcons(vscode.workspace.asRelativePath(vscode.Uri.parse(uri)));
  const problems = server.problems.map(({ message, uri, line }) => ({
    label: `$(warning) ${uri ? `${relative(uri)} is` : "The editor's settings are"} not applied`,
    detail: escapeIcons(message.replace(/^.*?\.sextant\.toml: /, "")),
    run: uri ? () => open({ uri, line }) : openSettings,
  }));
  return [
    ...problems,
    {
      label: `$(files) ${count(status.files, "file")} indexed`,
      description: escapeIcons(status.root),
      detail: dotted(...languages),
    },
    {
      label: `$(database) ${(status.cache.bytes / 1e6).toFixed(1)} MB cached`,
      description: escapeIcons(status.cache.dir),
    },
    status.model
      ? { label: "$(chip) Model", description: escapeIcons(status.model) }
      : { label: "$(chip) No model", description: "goals are matched by their words" },
    separator("actions"),
    { label: "$(refresh) Reindex", run: command("sextant.index.rebuild") },
    { label: "$(cloud-download) Download Model", run: command("sextant.model.download") },
    { label: "$(gear) Open Settings", run: openSettings },
    { label: "$(output) Show Log", run: () => server.log.show() },
    separator(`${count(skipped.length, "file")} skipped`),
    ...skipped,
  ];
}

export async function reindex(server: Server): Promise<void> {
  const status = await server.execute("reindex", activeTarget());
  inform(`Sextant indexed ${count(status.files, "file")} in ${basename(status.root)}.`);
}

export async function downloadModel(server: Server): Promise<void> {
  const status = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Downloading Sextant's model", cancellable: true },
    (_, token) => unlessCancelled(server.execute("pullModel", activeTarget(), token), token),
  );
  if (status) {
    inform(status.model ? `Sextant now uses ${status.model}.` : "The model is downloaded, but model.enabled is off.");
  }
}

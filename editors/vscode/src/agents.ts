import * as vscode from "vscode";
import { findBinary } from "./binary";
import { serverPath } from "./settings";

/** Registers `sextant mcp` for each workspace folder. VS Code starts one when an agent needs it. */
export function offerToAgents(context: vscode.ExtensionContext): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.onDidChangeWorkspaceFolders(() => {
      changed.fire();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sextant.server")) {
        changed.fire();
      }
    }),
    vscode.lm.registerMcpServerDefinitionProvider("sextant", {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => definitions(context),
    }),
  );
}

function definitions(context: vscode.ExtensionContext): vscode.McpStdioServerDefinition[] {
  let binary: string;
  try {
    binary = findBinary(serverPath(), context.extensionPath);
  } catch {
    return []; // the language server fails for the same reason, and says what to do
  }
  // A new version makes VS Code ask for the list of tools again.
  const { version } = context.extension.packageJSON as { version: string };
  const folders = (vscode.workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === "file");
  return folders.map((folder) => {
    const label = folders.length > 1 ? `Sextant (${folder.name})` : "Sextant";
    return new vscode.McpStdioServerDefinition(label, binary, ["mcp", "-C", folder.uri.fsPath], {}, version);
  });
}

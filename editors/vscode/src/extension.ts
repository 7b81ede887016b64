import * as vscode from "vscode";
import { offerToAgents } from "./agents";
import { Goals } from "./goals";
import { Impact } from "./impact";
import { downloadModel, reindex, showStatus } from "./maintenance";
import { followRenames } from "./mark";
import { Nodes } from "./nodes";
import { cancelPick } from "./pick";
import type { DependencyArgs, GoalArgs, NodeArgs, PlanArgs } from "./protocol";
import { Server, Unavailable } from "./server";
import { StatusBar } from "./statusBar";
import { escapeLinks, messageOf } from "./text";
import { openRow } from "./tree";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const statusBar = new StatusBar();
  const server = (running = new Server(context, statusBar));
  const goals = new Goals(server);
  const impact = new Impact(server);
  const nodes = new Nodes(server);

  // The language client registers the server's own command ids, so these differ from them.
  const commands: Record<string, (argument: never) => Promise<unknown>> = {
    "goal.resolve": () => goals.resolveTyped(),
    "goal.resolveSelection": () => goals.resolveSelection(),
    "goal.resolveClipboard": () => goals.resolveClipboard(),
    "goal.refresh": () => goals.refresh(),
    "plan.resolve": () => goals.resolveActivePlan(),
    "context.copy": () => goals.copyContext(),
    "context.copyFromView": () => goals.copyViewContext(),
    "impact.show": () => impact.showUncommitted(),
    "impact.showBranch": () => impact.showBranch(),
    "impact.refresh": () => impact.refresh(),
    "node.goTo": () => nodes.goToTyped(),
    "node.goToCursor": () => nodes.goToCursor(),
    "node.choose": () => nodes.choose(),
    "node.dependencies": () => nodes.showChosenDependencies(),
    "node.refreshDependencies": () => nodes.refresh(),
    "file.dependencies": (file: vscode.Uri) => nodes.showFileDependencies(file),
    "index.status": () => showStatus(server),
    "index.rebuild": () => reindex(server),
    "model.download": () => downloadModel(server),
    "server.restart": () => server.restart(),
    "pick.cancel": cancelPick,
    "row.open": openRow,
  };
  const lenses: Record<string, (args: never) => Promise<unknown>> = {
    "sextant.resolveGoal": (args: GoalArgs) => goals.resolve(args),
    "sextant.resolvePlan": (args: PlanArgs) => goals.resolvePlan(args),
    "sextant.gotoNode": (args: NodeArgs) => nodes.goTo(args),
    "sextant.dependencies": (args: DependencyArgs) => nodes.showDependencies(args),
  };
  server.intercept((command, args) => {
    const present = lenses[command];
    return present && reportFailure(present(args as never), server);
  });

  context.subscriptions.push(
    statusBar,
    goals,
    impact,
    nodes,
    server.log,
    offerToAgents(context),
    followRenames(),
    vscode.workspace.onDidChangeWorkspaceFolders(() => server.showProblems()),
    ...Object.entries(commands).map(([id, run]) =>
      vscode.commands.registerCommand(`sextant.${id}`, (argument: never) => reportFailure(run(argument), server)),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sextant.server")) {
        void reportFailure(server.restart(), server);
      } else if (change.affectsConfiguration("sextant")) {
        void reportFailure(server.settingsChanged(), server);
      }
    }),
  );
  void reportFailure(server.restart(), server);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function reportFailure(work: Promise<unknown>, server: Server): Promise<void> {
  try {
    await work;
  } catch (error) {
    const remedies: Record<string, () => unknown> =
      error instanceof Unavailable
        ? {
            "Open Settings": () =>
              vscode.commands.executeCommand("workbench.action.openSettings", "sextant.server.path"),
            "Restart Server": () => vscode.commands.executeCommand("sextant.server.restart"),
            "Show Log": () => server.log.show(),
          }
        : {};
    void vscode.window
      .showErrorMessage(escapeLinks(`Sextant: ${messageOf(error)}`), ...Object.keys(remedies))
      .then((choice) => choice && remedies[choice]?.());
  }
}

import * as vscode from "vscode";
import { offerToAgents } from "./agents";
import { Goals } from "./goals";
import { Impact } from "./impact";
import { downloadModel, reindex, showStatus } from "./maintenance";
import { MapPanel } from "./map";
import { followRenames } from "./mark";
import { chooseModel } from "./model";
import { Nodes } from "./nodes";
import { cancelPick } from "./pick";
import type { DependencyArgs, GoalArgs, NodeArgs, PlanArgs } from "./protocol";
import { Server } from "./server";
import { StatusBar } from "./statusBar";
import { openRow, type Row, runRowAction } from "./tree";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const statusBar = new StatusBar();
  const server = (running = new Server(context, statusBar));
  const goals = new Goals(server);
  const impact = new Impact(server);
  const nodes = new Nodes(server);
  const map = new MapPanel(context.extensionUri, server, goals);

  // The language client registers the server's own command ids, so these differ from them.
  const commands: Record<string, (argument: never) => Promise<unknown>> = {
    "goal.resolve": () => goals.resolveTyped(),
    "goal.resolveSelection": () => goals.resolveSelection(),
    "goal.resolveClipboard": () => goals.resolveClipboard(),
    "goal.refresh": () => goals.refresh(),
    "goal.notThis": (row: Row) => runRowAction(row, "notThis"),
    "goal.moreLikeThis": (row: Row) => runRowAction(row, "moreLikeThis"),
    "goal.undoThis": (row: Row) => runRowAction(row, "undo"),
    "goal.undo": () => goals.undo(),
    "goal.secondOpinion": () => goals.askModel(),
    "goal.chooseModel": chooseModel,
    "map.show": (file: unknown) => map.show(file instanceof vscode.Uri ? file : undefined),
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
    "node.path": () => nodes.showChosenPath(),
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
    return present && server.report(present(args as never));
  });

  context.subscriptions.push(
    statusBar,
    goals,
    impact,
    nodes,
    map,
    server.log,
    server.repeats,
    offerToAgents(context),
    followRenames(),
    vscode.workspace.onDidChangeWorkspaceFolders(() => server.showProblems()),
    ...Object.entries(commands).map(([id, run]) =>
      vscode.commands.registerCommand(`sextant.${id}`, (argument: never) => server.report(run(argument))),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sextant.server")) {
        void server.report(server.restart());
      } else if (change.affectsConfiguration("sextant")) {
        void server.report(server.settingsChanged());
      }
    }),
  );
  void server.report(server.restart());
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

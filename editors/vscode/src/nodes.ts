import { relative, sep } from "node:path";
import * as vscode from "vscode";
import { everywhere, nameAtCursor, open } from "./editor";
import { Gone } from "./mark";
import {
  describeCount,
  goneMessage,
  isEmpty,
  isFile,
  laterUseRow,
  lineOf,
  linesOf,
  nameAndOwner,
  nodeChoices,
  nodeIcon,
  noMatch,
  possibleRow,
  qualifiedName,
  roleOf,
  spellingsRow,
} from "./nodeItems";
import { pathRows } from "./pathItems";
import { pickAndOpen } from "./pick";
import type { CodeNode, Dependencies, DependencyArgs, Edge, NodeArgs } from "./protocol";
import { type Server, unlessCancelled } from "./server";
import { dotted, escapeLinks, folderOf, fullPath, inform, sentences } from "./text";
import { openCommand, parentOf, type Row, Tree } from "./tree";

const viewId = "sextant.dependencies";
const chooseTitle = "Go to Node (choose)";
const namePlaceholder = "A name, a qualified name or a path";

/** More matches than anyone reads through. A longer name narrows the list. */
const maxMatches = 200;

/** How many rows of a list are asked ahead whether they unfold to anything, at a request each. */
const maxLookahead = 30;

type Direction = Pick<DependencyArgs, "reverse" | "testsOnly">;

/** A name to start a prompt with, and what to ask for the text that the user leaves there. */
interface Prompt {
  text: string | undefined;
  argsFor: (reference: string) => NodeArgs;
}

/** While the text is unchanged it keeps its meaning, which a cursor in `args` may decide. */
function promptFor(text?: string, args?: NodeArgs): Prompt {
  const target = everywhere();
  return { text, argsFor: (reference) => (args && reference === text ? args : { ...target, reference }) };
}

/** The commands about names, and the side view of dependencies. */
export class Nodes implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  /** Asks again for what the view shows. */
  private showAgain: (() => Promise<void>) | undefined;

  constructor(private readonly server: Server) {}

  /** Jumps to the best match for a name, which starts as the one at the cursor. */
  async goToTyped(): Promise<void> {
    const prompt = await this.promptAtCursor();
    const reference = await vscode.window.showInputBox({
      title: "Go to Node (prefer source)",
      placeHolder: namePlaceholder,
      value: prompt.text,
    });
    if (reference) {
      await this.goTo({ ...prompt.argsFor(reference), strategy: "prefer-source" });
    }
  }

  async goToCursor(): Promise<void> {
    const { text, argsFor } = await this.promptAtCursor();
    await (text ? this.goTo({ ...argsFor(text), strategy: "prefer-source" }) : this.goToTyped());
  }

  async goTo(args: NodeArgs): Promise<void> {
    const result = await this.server.execute("gotoNode", { ...args, limit: maxMatches - 1 });
    if (result.ambiguous && (!result.node || result.strategy === "interactive")) {
      await this.pick(promptFor(result.reference, args), chooseTitle);
    } else if (result.node) {
      await open(result.node);
      if (result.ambiguous) {
        const equal = `${result.equal}${result.more_equal ? " or more" : ""}`;
        vscode.window.setStatusBarMessage(`The best of ${equal} equal matches. ${chooseTitle} lists them.`, 5000);
      }
    } else {
      inform(noMatch(result));
    }
  }

  async choose(): Promise<void> {
    await this.pick(await this.promptAtCursor(), chooseTitle);
  }

  /** Shows the graph around a chosen name. */
  async showChosenDependencies(): Promise<void> {
    const node = await this.pick(await this.promptAtCursorOrFile(), "Show Dependencies and Dependents");
    if (node) {
      await this.showBothWays(node);
    }
  }

  /** Shows the shortest ways from one chosen name to another. */
  async showChosenPath(): Promise<void> {
    const from = await this.pick(await this.promptAtCursorOrFile(), "Show Path: From");
    const to = from && (await this.pick(promptFor(), `Show Path: From ${qualifiedName(from)} To`, from));
    if (from && to) {
      await this.showPath(from, to);
    }
  }

  /** Shows the graph around a file of the explorer. */
  async showFileDependencies(file: vscode.Uri): Promise<void> {
    const uri = file.toString();
    // Ids start at the top of the git work tree, which may be above the workspace folder.
    const { root } = await this.server.execute("status", { uri });
    const path = relative(root, file.fsPath).replaceAll(sep, "/");
    const { node } = await this.server.execute("gotoNode", { uri, reference: `mod:${path}` });
    if (node) {
      await this.showBothWays(node);
    } else {
      inform(`${path} is not indexed. Sextant: Show Status lists the skipped files.`);
    }
  }

  /** Shows one direction of the graph, as a lens asks. */
  async showDependencies(args: DependencyArgs): Promise<void> {
    const result = await this.server.execute("gotoNode", { uri: args.uri, reference: args.reference });
    if (result.node) {
      await this.show(result.node, [args]);
    } else {
      inform(noMatch(result));
    }
  }

  async refresh(): Promise<void> {
    await this.showAgain?.();
  }

  dispose(): void {
    this.view.dispose();
  }

  /** Starts a prompt with the name at the cursor, spelled as the server reads it. */
  private async promptAtCursor(): Promise<Prompt> {
    const args = nameAtCursor();
    const name = args?.position
      ? (await this.server.execute("gotoNode", { ...args, limit: 1 })).reference
      : args?.reference;
    return name ? promptFor(name, args) : promptFor();
  }

  private async promptAtCursorOrFile(): Promise<Prompt> {
    const file = vscode.window.activeTextEditor?.document.uri;
    const prompt = await this.promptAtCursor();
    return prompt.text || !file ? prompt : promptFor(vscode.workspace.asRelativePath(file, false));
  }

  /** Lists the matches for a name as it is typed, and opens the chosen one. Given `beside`, it looks only in that folder. */
  private pick({ text, argsFor }: Prompt, title: string, beside?: CodeNode): Promise<CodeNode | undefined> {
    const options = {
      strategy: "prefer-source",
      limit: maxMatches - 1,
      ...(beside && { uri: beside.uri, allFolders: false }),
    };
    return pickAndOpen<CodeNode>({
      title,
      placeholder: namePlaceholder,
      text,
      changes: this.server.onDidChange,
      items: async (reference, token) =>
        nodeChoices(await this.server.execute("gotoNode", { ...argsFor(reference), ...options }, token)),
    });
  }

  /** A node as it is now. */
  private async current(node: CodeNode): Promise<CodeNode> {
    const result = await this.server.execute("gotoNode", { uri: node.uri, reference: node.id });
    if (result.node?.id !== node.id) {
      throw new Gone(goneMessage(node));
    }
    return result.node;
  }

  private async showPath(from: CodeNode, to: CodeNode): Promise<void> {
    const title = `${qualifiedName(from)} → ${qualifiedName(to)}`;
    const graph = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: escapeLinks(`Looking for ${title}`), cancellable: true },
      (_, token) =>
        unlessCancelled(
          this.server.execute("dependencies", { uri: from.uri, reference: from.id, to: to.id }, token),
          token,
        ),
    );
    if (graph?.edges.length) {
      this.showAgain = async () => this.showPath(await this.current(from), await this.current(to));
      this.view.set(pathRows(graph), { description: title, message: sentences(graph.warnings) });
      await this.view.reveal();
    } else if (graph) {
      const reverse = graph.reverse_exists ? "One leads the other way." : "Nor the other way.";
      const message = `Sextant knows no path from ${qualifiedName(from)} to ${qualifiedName(to)}. ${reverse} ${sentences(graph.warnings)}`;
      // The message stays until it is answered, and nothing else must wait for that.
      void vscode.window
        .showInformationMessage(escapeLinks(message), ...(graph.reverse_exists ? ["Show That Path"] : []))
        .then((choice) => (choice ? this.server.report(this.showPath(to, from)) : undefined));
    }
  }

  private showBothWays(node: CodeNode): Promise<void> {
    return this.show(node, [{ reverse: false }, { reverse: true }]);
  }

  private async show(node: CodeNode, directions: Direction[]): Promise<void> {
    const groups = directions.map(async (direction): Promise<Row> => {
      const graph = await this.graphOf(node, direction);
      const rows = await this.rowsOf(graph, direction);
      return {
        label: direction.testsOnly ? "Tests" : direction.reverse ? "Dependents" : "Dependencies",
        description: describeCount(graph),
        iconPath: new vscode.ThemeIcon(direction.reverse ? "call-incoming" : "call-outgoing"),
        ...parentOf(rows, true),
      };
    });
    const progress = { location: vscode.ProgressLocation.Window, title: "Sextant" };
    const rows = await vscode.window.withProgress(progress, () => Promise.all(groups));
    this.showAgain = async () => this.show(await this.current(node), directions);
    this.view.set(rows, { description: qualifiedName(node) });
    await this.view.reveal();
  }

  private graphOf(node: CodeNode, { reverse, testsOnly }: Direction): Promise<Dependencies> {
    return this.server.execute("dependencies", { uri: node.uri, reference: node.id, reverse, testsOnly });
  }

  /** The nodes one edge away, possible uses and spellings. Each node unfolds to its own, in the same direction. */
  private async rowsOf(graph: Dependencies, { reverse }: Direction): Promise<Row[]> {
    const edgesOf = new Map<string, Edge[]>();
    for (const edge of graph.edges) {
      const far = reverse ? edge.from : edge.to;
      edgesOf.set(far, [...(edgesOf.get(far) ?? []), edge]);
    }
    const linked = graph.nodes.filter((far) => edgesOf.has(far.id));
    const rows = await Promise.all(
      linked.map((far, i) => this.rowOf(far, edgesOf.get(far.id) ?? [], reverse, i < maxLookahead)),
    );
    return [
      ...rows,
      ...(graph.possible.length > 0 ? [possibleRow(graph, rows.length === 0)] : []),
      ...(graph.spellings.length > 0 ? [spellingsRow(graph)] : []),
    ];
  }

  private async rowOf(far: CodeNode, edges: Edge[], reverse: boolean | undefined, lookAhead: boolean): Promise<Row> {
    // A dependent opens at its first use, and a dependency at its definition.
    const [use, ...laterUses] = reverse ? linesOf(edges) : [];
    const place = use ?? far;
    const command = openCommand(place);
    const laterRows = laterUses.map(laterUseRow);
    const unfold = async () => {
      const graph = await this.graphOf(far, { reverse });
      if (graph.node?.id !== far.id) {
        return [{ label: "", description: "renamed or removed since: refresh the view", tooltip: goneMessage(far) }];
      }
      const rows = [...laterRows, ...(await this.rowsOf(graph, { reverse }))];
      return rows.length > 0 ? rows : [{ label: "", description: reverse ? "no dependents" : "no dependencies" }];
    };
    const isLeaf = lookAhead && laterRows.length === 0 && isEmpty(await this.graphOf(far, { reverse }));
    const { name, owner } = nameAndOwner(far);
    const roles = [...new Set(edges.map((edge) => roleOf(edge, reverse)))];
    return {
      label: name,
      description: dotted(
        owner,
        isFile(far) && folderOf(far.path),
        (use !== undefined || !isFile(far)) && lineOf(place),
        ...roles,
        laterUses.length > 0 && `${laterUses.length + 1} lines`,
      ),
      tooltip: `${qualifiedName(far)}\n${fullPath(place)}\n${roles.join(", ")}`,
      command,
      ...nodeIcon(far),
      ...parentOf(isLeaf ? [] : unfold, false),
    };
  }
}

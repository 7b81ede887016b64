import * as vscode from "vscode";
import { type BaseLanguageClient, CallHierarchyPrepareRequest, type Middleware } from "vscode-languageclient";

/**
 * Gives Sextant's definitions, references and implementations only where no other
 * provider has any, and only the symbols that no other has. VS Code would add the
 * answers up, list each twice, and peek instead of jumping.
 */
export function fallbacks(): Middleware {
  const definition = fallback("vscode.executeDefinitionProvider");
  const references = fallback("vscode.executeReferenceProvider");
  const implementation = fallback("vscode.executeImplementationProvider");
  return {
    provideDefinition: (document, position, token, next) =>
      definition(document, position, token, () => next(document, position, token)),
    provideReferences: (document, position, context, token, next) =>
      references(document, position, token, () => next(document, position, context, token)),
    provideImplementation: (document, position, token, next) =>
      implementation(document, position, token, () => next(document, position, token)),
    provideWorkspaceSymbols: uniqueSymbols(),
  };
}

/**
 * VS Code asks only one provider for a call hierarchy: the one whose selector fits best, or
 * else the latest. Registering for any document fits least, so a language's own always wins.
 */
export function yieldCallHierarchy(client: BaseLanguageClient): void {
  const feature = client.getFeature(CallHierarchyPrepareRequest.method);
  feature.clear();
  feature.register({ id: "any document", registerOptions: { documentSelector: ["*"] } });
}

function uniqueSymbols(): Middleware["provideWorkspaceSymbols"] {
  const others = new Others("vscode.executeWorkspaceSymbolProvider");
  return async (query, token, next) => {
    const ours = others.areAsked(query) ? undefined : await next(query, token);
    if (!ours?.length || token.isCancellationRequested) {
      return undefined;
    }
    const theirs = Map.groupBy(await others.ask<vscode.SymbolInformation>(query, query), ({ location }) =>
      location.uri.toString(),
    );
    return ours.filter((symbol) => !theirs.get(symbol.location.uri.toString())?.some((other) => isSame(symbol, other)));
  };
}

/** Others write `total()` or `Cart.total`, and may give the whole declaration as its place. */
function isSame(ours: vscode.SymbolInformation, theirs: vscode.SymbolInformation): boolean {
  const { start, end } = theirs.location.range;
  const { line } = ours.location.range.start;
  return start.line <= line && line <= end.line && theirs.name.split(/[^\p{L}\p{N}_$]+/u).includes(ours.name);
}

function fallback(askAll: string) {
  const others = new Others(askAll);
  return async <T>(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
    askSextant: () => vscode.ProviderResult<T>,
  ): Promise<T | undefined> => {
    const place = `${document.uri.toString()}:${position.line}:${position.character}`;
    const ours = others.areAsked(place) ? undefined : await askSextant();
    if (!ours || (Array.isArray(ours) && ours.length === 0) || token.isCancellationRequested) {
      return undefined;
    }
    return (await others.ask(place, document.uri, position)).length > 0 ? undefined : ours;
  };
}

/** The other providers. The only way to ask them is a command that asks every provider, this one included. */
class Others {
  /** The questions that are on their way back here. */
  private readonly probes = new Set<{ question: string }>();

  constructor(private readonly askAll: string) {}

  async ask<T>(question: string, ...args: unknown[]): Promise<T[]> {
    const probe = { question };
    this.probes.add(probe);
    try {
      return await vscode.commands.executeCommand<T[]>(this.askAll, ...args);
    } finally {
      this.probes.delete(probe);
    }
  }

  /** Whether a question that has just arrived is one of those. Each arrives once. */
  areAsked(question: string): boolean {
    const own = [...this.probes].find((probe) => probe.question === question);
    return own !== undefined && this.probes.delete(own);
  }
}

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/**
 * Gives Sextant's definitions, references and implementations only where no other
 * provider has any. VS Code would add the answers up, and peek instead of jumping.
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
  };
}

/**
 * The only way to ask the others is a command that asks every provider, this one
 * included. `probes` holds the places where such a question is on its way back here.
 */
function fallback(askAll: string) {
  const probes = new Set<{ place: string }>();
  return async <T>(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
    askSextant: () => vscode.ProviderResult<T>,
  ): Promise<T | undefined> => {
    const place = `${document.uri.toString()}:${position.line}:${position.character}`;
    const own = [...probes].find((probe) => probe.place === place);
    if (own) {
      probes.delete(own);
      return undefined;
    }

    const ours = await askSextant();
    if (!ours || (Array.isArray(ours) && ours.length === 0) || token.isCancellationRequested) {
      return undefined;
    }
    const probe = { place };
    probes.add(probe);
    try {
      const theirs = await vscode.commands.executeCommand<unknown[]>(askAll, document.uri, position);
      return theirs.length > 0 ? undefined : ours;
    } finally {
      probes.delete(probe);
    }
  };
}

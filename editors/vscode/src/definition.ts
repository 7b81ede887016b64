import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/**
 * Gives Sextant's definition only where no other provider has one, since VS
 * Code would show both in a peek instead of jumping.
 *
 * The only way to ask the others is to ask every provider, this one included.
 * `probes` holds the places where such a question is on its way back here.
 */
export function definitionFallback(): Middleware["provideDefinition"] {
  const probes = new Set<{ place: string }>();
  return async (document, position, token, next) => {
    const place = `${document.uri.toString()}:${position.line}:${position.character}`;
    const own = [...probes].find((probe) => probe.place === place);
    if (own) {
      probes.delete(own);
      return undefined;
    }

    const ours = await next(document, position, token);
    if (!ours || (Array.isArray(ours) && ours.length === 0) || token.isCancellationRequested) {
      return undefined;
    }
    const probe = { place };
    probes.add(probe);
    try {
      const theirs = await vscode.commands.executeCommand<unknown[]>(
        "vscode.executeDefinitionProvider",
        document.uri,
        position,
      );
      return theirs.length > 0 ? undefined : ours;
    } finally {
      probes.delete(probe);
    }
  };
}

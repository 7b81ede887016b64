// A language model for the tests. It passes each request on to them over HTTP, and says what they reply.

import * as vscode from "vscode";

export function activate(): void {
  vscode.lm.registerLanguageModelChatProvider("test", {
    provideLanguageModelChatInformation: () => [
      {
        id: "oracle",
        name: "Oracle",
        family: "oracle",
        version: "1",
        maxInputTokens: 8000,
        maxOutputTokens: 1000,
        capabilities: {},
      },
    ],
    provideTokenCount: () => Promise.resolve(1),
    async provideLanguageModelChatResponse(_model, messages, _options, progress) {
      const parts = messages
        .flatMap(({ content }) => content)
        .filter((part) => part instanceof vscode.LanguageModelTextPart);
      const body = parts.map(({ value }) => value).join("\n");
      const response = await fetch(process.env.TEST_MODEL_URL ?? "", { method: "POST", body });
      if (!response.ok) {
        throw new Error(await response.text());
      }
      progress.report(new vscode.LanguageModelTextPart(await response.text()));
    },
  });
}

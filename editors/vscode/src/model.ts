// The language model that gives a second opinion. It is one of those that VS Code
// offers, so there is nothing to set up.

import * as vscode from "vscode";
import { ownSetting } from "./settings";
import { escapeIcons, inform } from "./text";

const patienceSeconds = 60;

/** A reply names up to twenty files with a reason each. One that runs on past this is no such reply. */
const maxReplyLength = 50_000;

const noModel = "VS Code has no language model. Sign in to a chat provider, or add one under Manage Language Models.";

function settingOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

/** The model that the user has chosen, or else the first. No other stands in for a chosen one. */
export async function chosenModel(): Promise<vscode.LanguageModelChat> {
  const models = await vscode.lm.selectChatModels();
  const wanted = ownSetting("second_opinion.model");
  const model = wanted ? models.find((offered) => settingOf(offered) === wanted) : models[0];
  if (!model) {
    throw new Error(
      wanted ? `VS Code does not offer ${wanted}. Run Sextant: Choose Model for Second Opinions.` : noModel,
    );
  }
  return model;
}

export async function chooseModel(): Promise<void> {
  const models = await vscode.lm.selectChatModels();
  if (models.length === 0) {
    inform(noModel);
    return;
  }
  const choice = await vscode.window.showQuickPick(
    models.map((model) => ({ label: escapeIcons(model.name), description: escapeIcons(model.vendor), model })),
    {
      title: "Choose Model for Second Opinions",
      placeHolder: "It gets the goal, and twenty paths with their functions' names",
    },
  );
  if (choice) {
    const settings = vscode.workspace.getConfiguration("sextant");
    await settings.update("second_opinion.model", settingOf(choice.model), vscode.ConfigurationTarget.Global);
  }
}

/** Sends the server's messages as they are, and returns the whole reply. */
export async function consult(
  model: vscode.LanguageModelChat,
  messages: { content: string }[],
  token: vscode.CancellationToken,
): Promise<string> {
  const request = new vscode.CancellationTokenSource();
  // A provider need not heed the token, so nothing waits for it to.
  const { promise: ended, reject } = Promise.withResolvers<never>();
  const listener = token.onCancellationRequested(() => reject(new vscode.CancellationError()));
  const timer = setTimeout(
    () => reject(new Error(`${model.name} did not answer in ${patienceSeconds} s.`)),
    patienceSeconds * 1000,
  );
  try {
    return await Promise.race([readReply(model, messages, request.token), ended]);
  } finally {
    clearTimeout(timer);
    listener.dispose();
    request.cancel();
  }
}

async function readReply(
  model: vscode.LanguageModelChat,
  messages: { content: string }[],
  token: vscode.CancellationToken,
): Promise<string> {
  const justification = "Sextant sends the goal, twenty paths and the names of their best functions. It sends no code.";
  // The API has no role for instructions.
  const asUser = messages.map(({ content }) => vscode.LanguageModelChatMessage.User(content));
  const response = await model.sendRequest(asUser, { justification }, token);
  let reply = "";
  for await (const part of response.text) {
    reply += part;
    if (reply.length > maxReplyLength) {
      break;
    }
  }
  return reply;
}

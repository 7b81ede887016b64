// The one window and workspace that all tests share, and the steps that they repeat.
import { join } from "node:path";
import { expectText, Workbench } from "./workbench";

export const oauthGoal = "Reject an expired OAuth token";

export const code = new Workbench();
export const shop = join(code.dir, "my shop");
export const open = (path: string, line?: number, column?: number) => code.open(join(shop, path), line, column);
export const press = (key: string) => code.page.keyboard.press(key);
export const insert = (text: string) => code.page.keyboard.insertText(text);
export const clipboard = () => code.page.evaluate<string>("navigator.clipboard.readText()");
export const copy = (text: string) => code.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);

export async function typeGoal(goal: string): Promise<void> {
  await press("F8");
  await code.type("Resolve Files for Goal", goal);
}

/** An open picker follows the index and the settings, so the goal is typed once. */
export async function expectFiles(goal: string, rows: RegExp): Promise<void> {
  await typeGoal(goal);
  await expectText(code.pickerRows, rows);
  await escape();
}

/** The preview shows the choice early, so only the picker's closing tells that it has been opened. */
export async function accept(): Promise<void> {
  await press("Enter");
  await code.picker.waitFor({ state: "hidden" });
}

export async function escape(): Promise<void> {
  await press("Escape");
  await code.picker.waitFor({ state: "hidden" });
}

export async function showInView(): Promise<void> {
  await code.picker.getByRole("button", { name: "Show in Side View" }).click();
  await code.picker.waitFor({ state: "hidden" });
  await code.expectViewFocus("Goal");
}

export async function keepGoal(goal: string): Promise<void> {
  await typeGoal(goal);
  await showInView();
}

export async function showDependencies(name: string): Promise<void> {
  await code.run("Sextant: Show Dependencies and Dependents");
  await code.type("Show Dependencies and Dependents", name);
  await accept();
  await code.expectViewFocus("Dependencies");
}

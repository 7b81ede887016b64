import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { code, escape, insert, open, press, shop } from "./shop";
import { expectText } from "./workbench";

const git = (...args: string[]) =>
  execFileSync("git", ["-C", shop, "-c", "user.name=test", "-c", "user.email=test@example.com", ...args]);

function commit(): void {
  git("add", "--all");
  git("commit", "--quiet", "--allow-empty", "-m", "Save");
}

export function impactTests(): void {
  it("warns of an unsaved rename in a file that is not open, until it is undone", async () => {
    writeFileSync(join(shop, "login.html"), "<p>{{ validate_token(bearer) }}</p>\n");
    commit();
    await code.run("Problems: Focus on Problems View");
    await code.run("Sextant: Show Impact of Change");
    await expectText(code.sidebar, /No change was found/);

    await open("auth/oauth.py", 12, 5);
    await insert("re");
    await expectText(code.problems, /^Broken: calls `validate_token`, which was renamed.*Sextant.*Ln 6, Col 12/m);
    await expectText(code.problems, /^oauth\.py ?\[Ln 12, Col 5\]/m);
    await expectText(code.problems, /^Possibly broken: /m);
    const rows = code.viewRows("Impact");
    await expectText(rows, /^Broken ?2\n.*\npost_refund ?routes\.py:6 · api · calls.*\nPossibly broken ?1\n.*login\.html/);

    await press("Control+Z"); // the editor has kept the focus
    await expectText(code.problems, /^(?![^]*roken: )/);
    await expectText(code.sidebar, /No change was found/);
  });

  it("opens a broken use from the Impact view, which drops it after a commit", async () => {
    const path = join(shop, "billing/ledger.py");
    const text = readFileSync(path, "utf8");
    commit();
    writeFileSync(path, text.replace("record_entry", "add_entry"));
    try {
      await code.run("Sextant: Show Impact of Change");
      await code.viewRows("Impact").filter({ hasText: "payouts.py:8" }).click();
      await code.expectCursor("billing/payouts.py", 8);
      commit();
      await expectText(code.sidebar, /No change was found/);
    } finally {
      writeFileSync(path, text);
      commit();
    }
  });

  it("does not repeat what TypeScript's server reports in a file", async () => {
    commit();
    await code.run("Problems: Focus on Problems View");
    await open("web/basket.ts", 1, 17);
    await insert("my_");
    await expectText(code.problems, /^Broken: calls `basketTotal`/m);
    await open("web/checkout.ts");
    await expectText(code.problems, /^(?![^]*Broken: )[^]*has no exported member/);
    await code.run("View: Toggle Panel Visibility");
  });
}

/** These leave another workspace loaded. */
export function impactInFoldersTests(): void {
  it("offers a branch that exists, and looks for a change in every folder", async () => {
    commit();
    git("branch", "--move", "master");
    const notes = join(code.dir, "notes");
    mkdirSync(notes);
    writeFileSync(join(notes, "todo.py"), "x = 1\n");
    const workspace = join(code.dir, "notes.code-workspace");
    writeFileSync(workspace, JSON.stringify({ folders: [{ path: shop }, { path: notes }] }));
    await code.load({ workspace });

    await open("auth/oauth.py", 12, 5);
    await insert("re");
    await code.run("Sextant: Show Impact of Branch");
    await code.expectInput("master");
    await escape();

    await code.open(join(notes, "todo.py"));
    await code.run("Sextant: Show Impact of Change");
    await expectText(code.viewRows("Impact"), /^post_refund ?routes\.py:6 · my shop\/api/m);
    await expectText(code.sidebar, /The folder notes is not a git repository/);
  });
}

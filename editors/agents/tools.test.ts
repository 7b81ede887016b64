import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

interface Place {
  path: string;
  line: number;
}

const sextant = process.env.SEXTANT ?? assert.fail('SEXTANT is not set; run the tests with "make agent-test"');
const goal = "Reject an expired OAuth token";
const at = ({ path, line }: Place) => `${path}:${line}`;

// The protocol has two generations, which start a connection and ask for roots in different ways.
for (const mode of ["legacy", { pin: "2026-07-28" }] as const) {
  describe(`sextant mcp, with version negotiation ${JSON.stringify(mode)}`, () => {
    const scratch = mkdtempSync(join(tmpdir(), "sextant-agent-"));
    const cwd = join(scratch, "my project");
    const env = { PATH: process.env.PATH ?? "", SEXTANT_CACHE_DIR: join(scratch, "cache"), GIT_CONFIG_GLOBAL: devNull };
    const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd, env, encoding: "utf8" });
    const json = (...args: string[]): unknown => JSON.parse(run(sextant, ...args, "--json"));
    const client = new Client({ name: "test", version: "0" }, { capabilities: { roots: {} }, versionNegotiation: { mode } });
    const called = new Set<string>();
    /** What the last answer said of where it came from. */
    let source = "";

    async function call(name: string, args: Record<string, unknown>, isError = false): Promise<string> {
      const result = await client.callTool({ name, arguments: args });
      const [content, note] = result.content;
      assert.ok(content?.type === "text");
      assert.equal(result.isError ?? false, isError, content.text);
      called.add(name);
      source = note?.type === "text" ? note.text : "";
      return content.text;
    }

    /** Returns the first "path:line" of each line that has the pattern before it. */
    function places(text: string, before = ""): string[] {
      const found = [...text.matchAll(new RegExp(`^(${before}\\S+:\\d+)`, "gm"))].map((match) => match[0]);
      assert.notEqual(found.length, 0, text);
      return found;
    }

    before(async () => {
      cpSync("../../testdata/python", cwd, { recursive: true });
      run("git", "init", "--quiet");
      run("git", "add", ".");
      run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Start");
      client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(cwd).href }] }));
      // The server starts outside the project, so only the roots can lead it there.
      await client.connect(new StdioClientTransport({ command: sextant, args: ["mcp"], cwd: process.cwd(), env }));
    });

    after(async () => {
      await client.close();
      rmSync(scratch, { recursive: true });
    });

    it("resolve_goal agrees with sextant resolve", async () => {
      const want = json("resolve", goal, "--limit=10") as Record<"files" | "runners_up", (Place & { confidence: number })[]>;
      const got = places(await call("resolve_goal", { goal }), "[\\d.]+ ").map((line) => line.split(" "));
      const ranked = [...want.files, ...want.runners_up];
      assert.deepEqual(got.map(([, place]) => place), ranked.map(at));
      ranked.forEach((file, i) => assert.ok(Math.abs(file.confidence - Number(got[i]?.[0])) < 0.006));
    });

    it("find_node agrees with sextant node", async () => {
      const want = json("node", "UserRepository") as { node: Place; alternatives: Place[] };
      assert.deepEqual(places(await call("find_node", { reference: "UserRepository" })), [want.node, ...want.alternatives].map(at));
      const line = readFileSync(join(cwd, want.node.path), "utf8").split("\n")[want.node.line - 1];
      assert.ok((await call("find_node", { reference: at(want.node), source: true })).includes(`\n${want.node.line}\t${line}\n`));
    });

    it("dependencies agrees with sextant deps", async () => {
      const want = json("deps", "validate_token", "--reverse", "--depth=2") as { node: Place; edges: { sites: [Place] }[]; possible: Place[] };
      const got = places(await call("dependencies", { reference: "validate_token", reverse: true, depth: 2 }));
      assert.notEqual(want.edges.length, 0);
      assert.deepEqual(got, [want.node, ...want.edges.map((edge) => edge.sites[0]), ...want.possible].map(at));
    });

    it("build_context agrees with sextant context", async () => {
      const want = run(sextant, "context", goal, "--budget=900");
      assert.equal((await call("build_context", { goal, budget: 900 })).slice(0, want.length), want);
    });

    it("impact agrees with sextant impact, at once after a write", async () => {
      const file = join(cwd, "webauth/auth/oauth.py");
      writeFileSync(file, readFileSync(file, "utf8").replace("def validate_token(", "def check_token("));
      const got = places(await call("impact", {}), "(?:[\\d.]+ )?").map((line) => line.split(" ").at(-1));
      const want = json("impact") as Record<"changed" | "companions" | "tests", Place[]> & {
        dependents: { path: string; broken: boolean; possibly_broken?: boolean; sites: [Place] }[];
      };
      const uses = (broken: boolean, possibly: boolean) =>
        want.dependents
          .filter((use) => use.broken === broken && (use.possibly_broken ?? false) === possibly)
          .map(({ path, sites }) => ({ path, line: sites[0].line }));
      const [broken, doubted, plain] = [uses(true, false), uses(false, true), uses(false, false)];
      assert.notEqual(broken.length, 0);
      assert.notEqual(doubted.length, 0);
      assert.deepEqual(got, [...want.changed, ...broken, ...doubted, ...want.companions, ...want.tests, ...plain].map(at));
    });

    it("map agrees with sextant map", async () => {
      assert.equal(await call("map", {}), run(sextant, "map"));
      assert.equal(await call("map", { path: "webauth/auth", budget: 300 }), run(sextant, "map", "webauth/auth", "--budget=300"));
    });

    it("answers every tool from the worktree that it is given", async () => {
      const branches = ["red", "blue"];
      for (const branch of branches) {
        run("git", "worktree", "add", "--quiet", "-b", branch, join(scratch, branch));
        writeFileSync(join(scratch, branch, `${branch}.py`), "def paint_wall():\n    mix()\n\ndef mix():\n    pass\n");
      }
      const calls: [string, Record<string, unknown>][] = [
        ["map", {}],
        ["resolve_goal", { goal: "Paint the wall" }],
        ["find_node", { reference: "paint_wall" }],
        ["dependencies", { reference: "mix", reverse: true }],
        ["dependencies", { reference: "paint_wall", to: "mix" }],
        ["impact", {}],
        ["build_context", { goal: "Paint the wall" }],
      ];
      const { tools } = await client.listTools();
      assert.deepEqual(new Set(calls.map(([name]) => name)), new Set(tools.map((tool) => tool.name)));
      for (const [name, args] of calls) {
        for (const branch of branches) {
          const text = await call(name, { ...args, folder: join(scratch, branch) });
          assert.deepEqual(branches.filter((other) => text.includes(`${other}.py`)), [branch], text);
          assert.ok(source.endsWith(`${branch} (branch ${branch}).\n`), source);
        }
      }
      assert.match(await call("map", { folder: scratch }, true), /neither a root/);
    });

    it("says how to correct a call", async () => {
      assert.match(await call("resolve_goal", { query: goal }, true), /Call resolve_goal\(goal, .*folder\?\)/);
    });

    it("lists the tools that were called, all read-only", async () => {
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map((tool) => tool.name).sort(), [...called].sort());
      assert.ok(tools.every((tool) => tool.annotations?.readOnlyHint));
    });
  });
}

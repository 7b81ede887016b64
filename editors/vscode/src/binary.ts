import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const binaryName = process.platform === "win32" ? "sextant.exe" : "sextant";

/**
 * Returns the absolute path of the server: the configured one, the one in the
 * extension, or the one on PATH. Throws an error that says what to do.
 *
 * Relative paths are never used: they would let a workspace supply the program.
 */
export function findBinary(configured: string, extensionDir: string): string {
  if (configured === "") {
    const found = [join(extensionDir, "bin", binaryName), ...onPath(binaryName)].find(isProgram);
    if (!found) {
      throw new Error(
        "The sextant program is neither in this extension nor on PATH. " +
          "Install the .vsix for this platform, or set sextant.server.path.",
      );
    }
    return found;
  }
  const path = configured.replace(/^~(?=[/\\])/, () => homedir());
  const candidates = /[/\\]/.test(path) ? [path].filter(isAbsolute) : onPath(path === "sextant" ? binaryName : path);
  const found = candidates.find(isProgram);
  if (!found) {
    throw new Error(
      `Cannot run "${configured}". Set sextant.server.path to the absolute path of the sextant program, ` +
        "or clear it to use the one in this extension.",
    );
  }
  return found;
}

function onPath(name: string): string[] {
  const dirs = (process.env.PATH ?? "").split(delimiter);
  return dirs.filter(isAbsolute).map((dir) => join(dir, name));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

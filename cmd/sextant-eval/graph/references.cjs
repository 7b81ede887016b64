// Lists the references to each definition, as TypeScript's findReferences gives them.
// All files form one program. A file's imports are resolved by its own tsconfig.json,
// and a package of the workspace leads to its src folder, as if it had been built.
const fs = require('node:fs')
const path = require('node:path')
const ts = require(process.argv[1])

const { files, definitions } = JSON.parse(fs.readFileSync(0, 'utf8'))
const shared = {
  allowJs: true,
  strict: true,
  jsx: ts.JsxEmit.Preserve,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: [],
}

const options = new Map()
function optionsFor(file) {
  const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists)
  if (!options.has(config)) {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} }
    const own = config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options
    options.set(config, { ...own, ...shared })
  }
  return options.get(config)
}

const paths = {}
for (const manifest of ts.sys.readDirectory('.', ['.json'], undefined, ['**/package.json'])) {
  const { name } = ts.readConfigFile(manifest, ts.sys.readFile).config ?? {}
  const dir = path.resolve(path.dirname(manifest))
  if (name) Object.assign(paths, { [name]: [`${dir}/src`], [`${name}/*`]: [`${dir}/src/*`, `${dir}/*`] })
}

const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  getCompilationSettings: () => shared,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getProjectVersion: () => '1',
  getScriptFileNames: () => files.map((file) => path.resolve(file)),
  getScriptVersion: () => '1',
  getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ''),
  resolveModuleNameLiterals: (literals, file) =>
    literals.map(({ text }) => {
      const found = ts.resolveModuleName(text, file, optionsFor(file), ts.sys)
      return found.resolvedModule ? found : ts.resolveModuleName(text, file, { ...shared, paths }, ts.sys)
    }),
})

// A comment is no use, nor is the name of another declaration of the same member.
function isUse(source, position) {
  const token = ts.getTouchingPropertyName(source, position)
  const { parent } = token
  if (ts.findAncestor(token, ts.isJSDoc) || token.kind === ts.SyntaxKind.ConstructorKeyword) return false
  if (token.kind === ts.SyntaxKind.ThisKeyword || token.kind === ts.SyntaxKind.SuperKeyword) return false
  const names = [ts.isImportSpecifier, ts.isImportClause, ts.isExportSpecifier, ts.isShorthandPropertyAssignment]
  return !ts.isDeclarationName(token) || names.some((is) => is(parent)) || ts.isBindingElement(parent)
}

const answers = definitions.map(({ path: file, line, column }) => {
  const program = service.getProgram()
  const home = program.getSourceFile(path.resolve(file))
  if (!home) return null
  const start = home.getPositionOfLineAndCharacter(line - 1, column)
  const groups = service.findReferences(home.fileName, start)
  if (!groups) return null
  const lines = {}
  for (const { fileName, textSpan } of groups.flatMap((group) => group.references)) {
    const source = program.getSourceFile(fileName)
    if ((source !== home || textSpan.start !== start) && isUse(source, textSpan.start)) {
      lines[path.relative('.', fileName).replaceAll(path.sep, '/')] ??= source.getLineAndCharacterOfPosition(textSpan.start).line + 1
    }
  }
  return lines
})
console.log(JSON.stringify(answers))

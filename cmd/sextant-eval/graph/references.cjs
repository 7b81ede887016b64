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

// Such a file would hide the package, and is meant only for those who install it.
const hidesPackage = (file) =>
  file.endsWith('.d.ts') && [...ts.sys.readFile(file).matchAll(/^declare module ['"](.+)['"]/gm)].some(([, name]) => name in paths)
const roots = files.filter((file) => !hidesPackage(file)).map((file) => path.resolve(file))

const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  getCompilationSettings: () => shared,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getProjectVersion: () => '1',
  getScriptFileNames: () => roots,
  getScriptVersion: () => '1',
  getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ''),
  resolveModuleNameLiterals: (literals, file) =>
    literals.map(({ text }) => {
      const found = ts.resolveModuleName(text, file, optionsFor(file), ts.sys)
      return found.resolvedModule ? found : ts.resolveModuleName(text, file, { ...shared, paths }, ts.sys)
    }),
})

const isName = (token) => ts.isIdentifier(token) || ts.isPrivateIdentifier(token) || ts.isStringLiteralLike(token)
const isImportOrExport = (node) => ts.isImportSpecifier(node) || ts.isImportClause(node) || ts.isExportSpecifier(node)

// Every name in the program, by its text.
const program = service.getProgram()
const checker = program.getTypeChecker()
const tokens = new Map()
for (const source of roots.map((file) => program.getSourceFile(file))) {
  const visit = (node) => {
    if (isName(node)) (tokens.get(node.text) ?? tokens.set(node.text, []).get(node.text)).push(node)
    ts.forEachChild(node, visit)
  }
  if (source) visit(source)
}

// means reports whether the checker binds a name to a declaration.
function means(token, declaration) {
  const { parent } = token
  const symbols = [checker.getSymbolAtLocation(token)]
  if (ts.isShorthandPropertyAssignment(parent)) symbols.push(checker.getShorthandAssignmentValueSymbol(parent))
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
    symbols.push(checker.getTypeAtLocation(parent.parent).getNonNullableType().getProperty(token.text))
  }
  return symbols.some((symbol) => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
    return target?.declarations?.includes(declaration)
  })
}

// A comment is no use, nor is the name of another declaration.
function isUse(token) {
  const { parent } = token
  const uses = isImportOrExport(parent) || ts.isShorthandPropertyAssignment(parent) || ts.isBindingElement(parent)
  return isName(token) && !ts.findAncestor(token, ts.isJSDoc) && (uses || !ts.isDeclarationName(token))
}

// A file counts as the first of these that it has. uses.go says what they mean.
const kinds = ['use', 'related', 'key']

function answer({ path: file, line, column }) {
  const home = program.getSourceFile(path.resolve(file))
  const start = home?.getPositionOfLineAndCharacter(line - 1, column)
  const groups = home && service.findReferences(home.fileName, start)
  if (!groups) return null
  const name = ts.getTouchingPropertyName(home, start)
  // In JavaScript, the assignment "this.name = value" declares a property.
  const declaration = ts.isPropertyAccessExpression(name.parent) ? name.parent.parent : name.parent
  const isMember = ts.isClassElement(declaration) || ts.isTypeElement(declaration) || ts.isObjectLiteralElement(declaration)
  const found = groups
    .flatMap((group) => group.references)
    .map(({ fileName, textSpan }) => ts.getTouchingPropertyName(program.getSourceFile(fileName), textSpan.start))
  // findReferences loses its way in a module that "declare module" adds to, so the checker is asked too.
  const bound = (tokens.get(name.text) ?? []).filter((token) => means(token, declaration))
  const uses = {}
  const note = (token, kind) => {
    const source = token.getSourceFile()
    const file = path.relative('.', source.fileName).replaceAll(path.sep, '/')
    if (!uses[file] || kinds.indexOf(kind) < kinds.indexOf(uses[file].kind)) {
      uses[file] = { line: source.getLineAndCharacterOfPosition(token.getStart()).line + 1, kind }
    }
  }
  for (const token of [...bound, ...found].filter((token) => token !== name)) {
    const constructs = ts.findAncestor(token, ts.isNewExpression)
    const related = !means(token, declaration) && !(ts.isConstructorDeclaration(declaration) && constructs)
    if (isMember && ts.isObjectLiteralElement(token.parent) && token.parent.name === token) note(token, 'key')
    else if (!isUse(token)) continue
    else if (!related) note(token, 'use')
    else if (isMember && !isImportOrExport(token.parent)) note(token, 'related')
  }
  return uses
}

console.log(JSON.stringify(definitions.map(answer)))

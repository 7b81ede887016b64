// Reads paths, and prints each definition with the files in which the checker binds a name
// to it. All the files form one program, in which a package of the workspace is its src folder.
const fs = require('node:fs')
const path = require('node:path')
const ts = require(process.argv[1])

const paths = {}
for (const manifest of ts.sys.readDirectory('.', ['.json'], undefined, ['**/package.json'])) {
  const { name } = ts.readConfigFile(manifest, ts.sys.readFile).config ?? {}
  const src = path.resolve(path.dirname(manifest), 'src')
  if (name) Object.assign(paths, { [name]: [src], [`${name}/*`]: [`${src}/*`] })
}
const files = fs.readFileSync(0, 'utf8').split('\n')
const program = ts.createProgram(files.map((file) => path.resolve(file)), {
  paths,
  strict: true,
  types: [],
  jsx: ts.JsxEmit.Preserve,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
})
const checker = program.getTypeChecker()

function kindOf(node) {
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) return 'type'
  if (ts.isFunctionDeclaration(node) || ts.isMethodSignature(node)) return 'function'
  if (ts.isMethodDeclaration(node) && ts.isClassLike(node.parent)) return 'function'
  if (ts.isVariableDeclaration(node) && node.initializer && ts.isFunctionLike(node.initializer)) return 'function'
  if (ts.isPropertyDeclaration(node) || ts.isPropertySignature(node) || ts.isEnumMember(node)) return 'field'
  if (ts.isParameterPropertyDeclaration(node, node.parent)) return 'field'
}

// The importers of a default export choose their own name for it, and the users of a member
// that a base has too would get that one.
function survivesRename(node) {
  const bases = (node.parent.heritageClauses ?? []).filter((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)
  const isInherited = bases.flatMap((clause) => clause.types).some((base) => checker.getTypeAtLocation(base).getProperty(node.name.text))
  const isDefault = (statement) => ts.isExportAssignment(statement) && statement.expression.text === node.name.text
  return isInherited || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Default || node.getSourceFile().statements.some(isDefault)
}

// A key of an object literal, an attribute and a destructured name all mean a member of some type.
function meanings(name) {
  const { parent } = name
  const memberOf = (type) => type?.getNonNullableType().getProperty(name.text)
  const symbols = [checker.getSymbolAtLocation(name)]
  if (ts.isShorthandPropertyAssignment(parent)) symbols.push(checker.getShorthandAssignmentValueSymbol(parent))
  if (parent.name === name && (ts.isObjectLiteralExpression(parent.parent) || ts.isJsxAttribute(parent))) {
    symbols.push(memberOf(checker.getContextualType(parent.parent)))
  }
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === name) {
    symbols.push(memberOf(checker.getTypeAtLocation(parent.parent)))
  }
  return symbols.map((symbol) => (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
}

function isCalled(name) {
  const callee = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name
  const call = callee.parent
  return ts.isCallExpression(call) && call.expression === callee && !call.arguments.some(ts.isSpreadElement)
}

function placeOf(name) {
  const source = name.getSourceFile()
  const { line, character } = source.getLineAndCharacterOfPosition(name.getStart())
  return { path: path.relative('.', source.fileName).replaceAll(path.sep, '/'), line: line + 1, column: character }
}

const found = new Map()
function note(name) {
  for (const symbol of meanings(name)) {
    const [node, ...others] = symbol?.declarations ?? []
    if (!node || others.length > 0 || node.name?.text !== name.text || !kindOf(node) || node.getSourceFile() === name.getSourceFile()) continue
    if (!found.has(node)) found.set(node, { ...placeOf(node.name), name: name.text, kind: kindOf(node), users: {}, callers: {} })
    const { path: user, line } = placeOf(name)
    found.get(node).users[user] ??= line
    // A variable with a declared type takes that type's arguments, whatever its function does.
    if (isCalled(name) && !(ts.isVariableDeclaration(node) && node.type)) found.get(node).callers[user] ??= line
  }
}
function visit(node) {
  if (ts.isIdentifier(node)) note(node)
  ts.forEachChild(node, visit)
}
for (const file of files) visit(program.getSourceFile(path.resolve(file)))

const own = new Set(files)
console.log(JSON.stringify([...found].filter(([node, d]) => own.has(d.path) && !survivesRename(node)).map(([, d]) => d)))

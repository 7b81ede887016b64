// Lists the classes and functions in the scripts of Vue and Svelte components, as
// TypeScript's parser sees them, in the form that the check "coverage" reads.
//
//   node components.cjs COMPILER DIR > LIST
const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const ts = require(path.resolve(process.argv[2]))

const dir = process.argv[3]
const scripts = /^<script\b(?:"[^"]*"|[^>"])*>(.*?)<\/script>/gms

function kindOf(node) {
  if (ts.isClassDeclaration(node)) return 'class'
  if (ts.isInterfaceDeclaration(node)) return 'interface'
  if (ts.isEnumDeclaration(node)) return 'enum'
  if (ts.isMethodDeclaration(node)) return 'method'
  if (ts.isFunctionDeclaration(node) && node.body) return 'function'
  if (ts.isVariableDeclaration(node) && node.initializer && ts.isFunctionLike(node.initializer)) return 'function'
}

for (const file of execFileSync('git', ['-C', dir, 'ls-files', '-z', '*.vue', '*.svelte'], { encoding: 'utf8' }).split('\0').filter(Boolean)) {
  const text = fs.readFileSync(path.join(dir, file), 'utf8')
  for (const script of text.matchAll(scripts)) {
    const start = script.index + script[0].length - script[1].length - '</script>'.length
    const source = ts.createSourceFile('script.ts', script[1], ts.ScriptTarget.Latest)
    const visit = (node) => {
      const kind = kindOf(node)
      if (kind && node.name) {
        const line = text.slice(0, start + node.name.getStart(source)).split('\n').length
        console.log([file, line, kind, node.name.getText(source)].join('\t'))
      }
      ts.forEachChild(node, visit)
    }
    visit(source)
  }
}

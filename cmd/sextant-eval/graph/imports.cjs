// Lists the files that each file imports, as the TypeScript compiler resolves them.
const fs = require('node:fs')
const path = require('node:path')
const ts = require(process.argv[1])

const options = new Map()

function optionsFor(file) {
  const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists)
  if (!options.has(config)) {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} }
    const parsed = config && ts.getParsedCommandLineOfConfigFile(config, { allowJs: true }, host)
    options.set(config, parsed?.options ?? { allowJs: true, moduleResolution: ts.ModuleResolutionKind.Bundler })
  }
  return options.get(config)
}

const result = {}
for (const name of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  const file = path.resolve(name)
  result[name] = ts
    .preProcessFile(fs.readFileSync(file, 'utf8'), true, true)
    .importedFiles.map(({ fileName }) => ts.resolveModuleName(fileName, file, optionsFor(file), ts.sys).resolvedModule)
    .filter(Boolean)
    .map(({ resolvedFileName }) => path.relative('.', resolvedFileName).replaceAll(path.sep, '/'))
}
console.log(JSON.stringify(result))

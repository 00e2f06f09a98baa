// Joins the compiled modules into a few larger ones, with their comments. Node then has a fraction of the files to
// load, and V8 can treat a constant or a function of a neighbouring module as fixed, which it never does for an import.
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path'
import { rollup } from 'rollup'

/** Modules that are loaded by their path, which no import shows. The commands are too. */
const LOADED_BY_PATH = [
  'adapters/astro/server.js',
  'node/model/program.js',
  'node/workers/analysis-worker.js',
  'node/workers/pool.js',
  'node/workers/worker.js',
]
/** A module that names a file relative to itself must stay in its folder. */
const NAMES_A_NEIGHBOUR = /import\.meta\.url|from '[^']+\.cjs'/

/** The files that package.json names, as paths inside dist/. */
function publicModules() {
  const { bin, exports } = JSON.parse(readFileSync('package.json', 'utf8'))
  const paths = [...Object.values(bin), ...Object.values(exports).flatMap((entry) => entry.default ?? [])]
  return paths.map((path) => path.replace(/^(?:\.\/)?dist\//, ''))
}

/** Reads the modules in the folder `from`, and writes the joined ones to the folder `to`. */
export async function joinModules(from, to) {
  const pathOf = (id) => relative(from, id).replaceAll(sep, '/')
  const commands = readdirSync(resolve(from, 'cli/commands')).map((file) => `cli/commands/${file}`)
  const entryPaths = [...publicModules(), ...commands, ...LOADED_BY_PATH]
  const pinned = new Set()
  const addEntry = (context, fileName, preserveSignature) =>
    context.emitFile({ type: 'chunk', id: resolve(from, fileName), fileName, preserveSignature })

  const entries = {
    name: 'entries',
    buildStart() {
      for (const path of entryPaths) addEntry(this, path, 'exports-only')
    },
    moduleParsed({ id, code }) {
      if (!NAMES_A_NEIGHBOUR.test(code)) return
      pinned.add(id)
      if (!entryPaths.includes(pathOf(id))) addEntry(this, pathOf(id), 'allow-extension')
    },
    renderChunk(_code, { fileName, moduleIds }) {
      const moved = moduleIds.find((id) => pinned.has(id) && dirname(pathOf(id)) !== dirname(fileName))
      if (moved) this.error(`${pathOf(moved)} names a file relative to itself, but was moved to ${fileName}`)
    },
  }

  const bundle = await rollup({
    external: (specifier) => specifier.endsWith('.cjs') || !(specifier.startsWith('.') || isAbsolute(specifier)),
    makeAbsoluteExternalsRelative: false,
    // package.json promises `sideEffects: false`, so a module whose exports are not used is not loaded.
    treeshake: { moduleSideEffects: false },
    plugins: [entries],
    onwarn({ code, message }) {
      // TypeScript's helper for a dynamic import reads `this`, and expects it to be undefined.
      if (code !== 'THIS_IS_UNDEFINED') throw new Error(message)
    },
  })
  await bundle.write({
    dir: to,
    // A file is named after the module in it that runs last, which is the one that imports the others.
    chunkFileNames: ({ moduleIds, facadeModuleId }) => pathOf(facadeModuleId ?? moduleIds.at(-1)),
    generatedCode: 'es2015',
    hoistTransitiveImports: false,
    importAttributesKey: 'with',
    minifyInternalExports: false,
  })
  await bundle.close()
  // CommonJS modules are copied as they are.
  cpSync(from, to, { recursive: true, filter: (path) => !path.endsWith('.js') })
}

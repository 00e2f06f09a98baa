import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const OWN_MANIFEST = fileURLToPath(new URL('../../../package.json', import.meta.url))

/**
 * The names of agentlane and of all that it depends on, which must be bundled together. Vite would leave a
 * dependency's import as it is, and from the site's folder that finds another version of the package, or none.
 */
export function ownPackages(): string[] {
  const names = new Set(['agentlane'])
  const manifests = new Set([OWN_MANIFEST])
  for (const manifest of manifests) {
    for (const name of Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies ?? {})) {
      names.add(name)
      // `require.resolve` is not used, since a package's `exports` may hide its package.json.
      const folders = createRequire(manifest).resolve.paths(name) ?? []
      const found = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync)
      if (found) manifests.add(realpathSync(found))
    }
  }
  return [...names]
}

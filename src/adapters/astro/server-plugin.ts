import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import type { Plugin } from 'vite'
import { type AstroOptions, optionsSource } from './options.ts'
import type { AstroConfig } from './types.ts'

/** A Vite plugin that adds to astro/app, in the server's bundle, the call that puts agentlane around it. */
export function serverPlugin(options: AstroOptions, { root, base, site }: AstroConfig, onApplied: () => void): Plugin {
  const appModule = createRequire(root).resolve('astro/app').replaceAll('\\', '/')
  const call = [
    `import { App as agentlaneApp } from ${JSON.stringify(appModule)}`,
    `import { wrapApp as agentlaneWrap } from ${JSON.stringify(fileURLToPath(new URL('./server.js', import.meta.url)))}`,
    optionsSource(options, root, site),
    `agentlaneWrap(agentlaneApp.prototype, agentlaneOptions, ${JSON.stringify(base)})`,
  ]
  return {
    name: 'agentlane',
    apply: 'build',
    transform(code, id) {
      if (id !== appModule) return undefined
      onApplied()
      return { code: [code, ...call].join(';\n'), map: null }
    },
  }
}

import { test } from 'vitest'
import { expectSnippets } from '../../conformance/snippets.ts'

test.each([
  ['Set up', ['next-pages/proxy.ts']],
  ['With your own middleware', ['next-app/proxy.ts']],
  ['Vary and Link on HTML', ['next-app/node-runtime.ts']],
  ['page.md files', ['next-geo/src/proxy.ts', 'next-geo/src/app/api/geo/route.ts', 'next-geo/next.config.ts']],
  ['llms.txt from page.md files', ['next-geo/src/app/authored/llms.txt/route.ts']],
])('the snippets under "%s" are the ones that are built', (heading, files) => {
  expectSnippets('docs/nextjs.md', heading, ...files.map((file) => `test/hosts/${file}`))
})

import type { PageAnalysis } from '../evidence/page-analysis.ts'
import { Sign } from '../evidence/signs.ts'
import { Role } from '../plan.ts'

/** A Gist is embedded by a script at its own address plus `.js`. */
const GIST = /^((?:https:)?\/\/gist\.github\.com\/[\w/-]+)\.js(?:\?|$)/
/** Redoc and RapiDoc, Stoplight Elements, and Scalar. */
const SPEC_ATTRIBUTES = ['spec-url', 'apidescriptionurl', 'data-url']
const STARTS_VIEWER =
  /(?:(?:SwaggerUI\w*|Scalar\.createApiReference)\([^}]{0,500}?\burl["']?\s*:|Redoc\.init\()\s*["']([^"'\s]+)["']/
const MAX_SCRIPT = 4000

/** Finds the elements that a script would fill with another document, so that a link can stand for it. */
export function findViewers(page: PageAnalysis): void {
  const { tree } = page
  for (const node of page.keptWith(Sign.viewer, Sign.script)) {
    let url: string | undefined
    if (page.has(node, Sign.viewer) || tree.attribute(node, 'id') === 'api-reference') {
      if (page.text(node) === 0) url = SPEC_ATTRIBUTES.map((name) => tree.attribute(node, name)).find(Boolean)
    } else if (tree.end(node) === node + 1) url = GIST.exec(tree.attribute(node, 'src') ?? '')?.[1]
    else if (tree.to(node + 1) - tree.from(node + 1) < MAX_SCRIPT) url = STARTS_VIEWER.exec(tree.raw(node + 1))?.[1]
    if (url) page.assign(node, Role.viewer, url)
  }
}

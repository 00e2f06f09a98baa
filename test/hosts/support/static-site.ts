// The conformance site as files, and the rules of the suite that can hold for files.
import { expect, test } from 'vitest'
import { HEADER_RULES } from '../../conformance/rules/headers.ts'
import { MCP_RULES } from '../../conformance/rules/mcp.ts'
import { NEGOTIATION_RULES } from '../../conformance/rules/negotiation.ts'
import { PAGE_RULES } from '../../conformance/rules/pages.ts'
import { SITE_INDEX_RULES } from '../../conformance/rules/site-index.ts'
import { ROUTES } from '../../conformance/site.mjs'
import { send } from '../../support/http.ts'
import { page } from '../../support/site.ts'

const PAGES = ['/guide', '/guide/install', '/legacy.html', '/draft', '/api/users']
const bodyOf = (path) => ROUTES[path].body.replaceAll('{base}', '')

/** The site's files in `folder`, with some more that only a file host has. Build it with `--exclude '/api/*'`. */
export function staticSite(folder) {
  const files = {
    ...Object.fromEntries(PAGES.map((path) => [`${path.replace(/\.html$/, '')}.html`, bodyOf(path)])),
    '/index.html': bodyOf('/'),
    '/SKILL.md': bodyOf('/SKILL.md'),
    '/data.json': bodyOf('/data.json'),
    '/404.html': page('Missing'),
    '/docs/1.0/index.html': page('Release'),
    '/by-hand.html': page('Converted'),
    '/by-hand.md': '# By hand\n',
    '/reference.html': page(
      'Reference',
      '<dl><dt id="kiln.fire">fire()</dt><dd>Heats.</dd><dt id="kiln.cool">cool()</dt><dd>Waits.</dd></dl>',
    ),
    '/long.html': page('Long', ['One', 'Two'].map((name) => `<h2>${name}</h2><p>${'word '.repeat(4000)}</p>`).join('')),
  }
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]))
}

const RULES = { ...NEGOTIATION_RULES, ...PAGE_RULES, ...HEADER_RULES, ...SITE_INDEX_RULES, ...MCP_RULES }

/** The other rules need an application: one that streams, reads cookies or a query, or takes a POST. */
const FILE_RULES = [
  'a person gets the page byte for byte',
  'Accept decides by its q-values',
  'a detected agent gets Markdown, unless it asks for HTML over it',
  'an agent that drives a browser gets the real page',
  'search engines, previews and plain clients get HTML',
  'ChatGPT gets text/plain unless it names Markdown',
  "Zed's fetch tool gets Markdown as text/plain",
  'Lightpanda, a browser without Fetch Metadata, gets HTML',
  "Kiro's fetch tool gets HTML unless it asks, and a CLI that Kiro drives gets Markdown",
  "an unlisted agent on Node's fetch is no browser, although it sets a language",
  'excluded paths are left alone',
  'every form of .md URL finds its page, for anyone',
  'a real .md file wins, untouched',
  'Markdown has front matter and absolute links',
  'a client that accepts compression gets Markdown it can read',
  'what is not HTML passes through, and its .md is a 404',
  'a redirect keeps its status, query and format',
  'a missing page is a 404 in Markdown that points onward',
  'a section is one heading, and an unknown one lists them',
  'no path or forwarding header leads to another host',
  'HTML adds Accept to its Vary',
  'HTML links to its Markdown',
  'HTML names the index',
  "HTML keeps the page's own Link values",
  'what is not HTML links to no Markdown',
  'Markdown states its type, size and canonical page',
  'negotiated Markdown varies on what decided it, and is private',
  "a .md URL inherits the page's cache policy",
  'Markdown has its own ETag and answers 304',
  "HEAD has GET's headers",
  'llms.txt and sitemap.md list the public pages',
  'llms-full.txt has the text of the public pages',
  "a folder's llms.txt lists the public pages in it",
  'the site is a skill, in both folders',
  'a 404 suggests the nearest page',
]

/** For a host that has the MCP endpoint. The other rules need routes of the site's own at /mcp. */
export const FILE_MCP_RULES = [
  'an MCP client of 2025 searches and fetches',
  'an MCP client of 2026 searches and fetches',
  'MCP gives nothing that the index may not hold, also to a visitor who is logged in',
  'an MCP answer is JSON that no cache keeps',
  'MCP opens no stream',
  'MCP refuses a page of another origin',
]

/**
 * Defines one test a rule. `exceptions` has the rules that the host cannot keep, each as `{ reason, instead }`. Such a
 * rule must really fail, and `instead(site, holdsWith)` asserts the one fault that is excused. `holdsWith(correct)` runs
 * the rule again with each response passed through `correct(response, path, headers, init)`, which undoes that fault.
 */
export function fileConformance(urlOf, exceptions = {}, moreRules = []) {
  const siteWith = (correct = (response) => response) => ({
    basePath: '',
    get: async (path, headers = {}, init = {}) =>
      correct(await send(urlOf(), path, headers, init), path, headers, init),
    get url() {
      return urlOf()
    },
  })
  const rules = [...FILE_RULES, ...moreRules]
  for (const rule of [...rules, ...Object.keys(exceptions)]) {
    if (!(rule in RULES && rules.includes(rule))) throw new Error(`there is no rule "${rule}"`)
  }
  for (const rule of rules) {
    const exception = exceptions[rule]
    if (!exception) test(rule, () => RULES[rule](siteWith()))
    else {
      test(`not "${rule}": ${exception.reason}`, async () => {
        await expect(RULES[rule](siteWith()), 'the rule holds, so it needs no exception').rejects.toThrow()
        await exception.instead(siteWith(), (correct) => RULES[rule](siteWith(correct)))
      })
    }
  }
}

/** A response with these headers in place of its own. */
export const withHeaders = (response, headers) => ({ ...response, headers: { ...response.headers, ...headers } })

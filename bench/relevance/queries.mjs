// Queries with known answers, made from what the authors of three manuals wrote themselves.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeHTML } from 'entities'
import { SITES } from '../pages.mjs'

const COUNT = 300
const textOf = (html) =>
  decodeHTML(html.replace(/<[^>]*>/g, ''))
    .replace(/\s+/g, ' ')
    .trim()
const evenSample = (all) =>
  Array.from({ length: Math.min(COUNT, all.length) }, (_, at) => all[Math.floor(at * Math.max(1, all.length / COUNT))])

/** The entries of the book's own index, with the pages that each points to. A subentry follows its entry's words. */
function postgresIndex(folder) {
  const html = readFileSync(join(folder, 'bookindex.html'), 'utf8')
  let entry = ''
  return [...html.matchAll(/<dt( id="ientry[^"]*")?>(.*?)<\/dt>/gs)].flatMap(([, isEntry, line]) => {
    const words = textOf(line.split(/, <a | \(see/)[0])
    if (isEntry) entry = words
    const pages = Array.from(line.matchAll(/class="indexterm" href="([^"#]+)/g), ([, page]) => `/${page}`)
    return pages.length > 0 ? { query: isEntry ? words : `${entry} ${words}`, pages } : []
  })
}

/** `Class.method` for each method of the packages that are used most. */
function javaMembers(folder) {
  const packages = [
    'java/io',
    'java/lang',
    'java/net',
    'java/nio/file',
    'java/time',
    'java/util',
    'java/util/concurrent',
  ]
  return packages.flatMap((name) =>
    readdirSync(join(folder, name))
      .filter((file) => /^[A-Z]\w*\.html$/.test(file))
      .sort()
      .flatMap((file) => {
        const ids = readFileSync(join(folder, name, file), 'utf8').matchAll(/<section class="detail" id="([a-z]\w*)\(/g)
        const methods = [...new Set(Array.from(ids, ([, method]) => method))]
        return methods.map((method) => ({ query: `${file.slice(0, -5)}.${method}`, pages: [`/${name}/${file}`] }))
      }),
  )
}

/** The entries of the general index that are topics, such as "assertions; debugging", and not names of the API. */
function pythonTopics(folder) {
  const html = readFileSync(join(folder, 'genindex-all.html'), 'utf8')
  const topics = new Map()
  for (const [, entry, list] of html.matchAll(/<li>\s*(?:<a [^>]*>)?([a-z][a-z ]+)(?:<\/a>)?\s*<ul>(.*?)<\/ul>/gs)) {
    for (const [, page, words] of list.matchAll(/<a href="([^"#]+)#index-\d+">([a-z][a-z ]+)<\/a>/g)) {
      // The index lists a pair of words in both orders.
      const key = [entry.trim(), words].sort().join(' ')
      topics.set(key, [...(topics.get(key) ?? []), `/${page}`])
    }
  }
  return Array.from(topics, ([query, pages]) => ({ query, pages }))
}

/** `hidden` matches the pages that no engine gets: those that the answers come from, and Javadoc's lists of uses. */
export const SETS = [
  { name: "PostgreSQL's index", site: SITES[1], hidden: /bookindex/, all: postgresIndex },
  {
    name: "Java's methods",
    site: { name: 'openjdk-17-doc', folder: 'usr/share/doc/openjdk-17-jre-headless/api/java.base' },
    hidden: /class-use/,
    all: javaMembers,
  },
  { name: "Python's index", site: SITES[0], hidden: /genindex|modindex/, all: pythonTopics },
].map(({ all, ...set }) => ({ ...set, queriesIn: (folder) => evenSample(all(folder)) }))

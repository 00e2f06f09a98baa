import { expect, test } from 'vitest'
import { parseSitemap } from '../../src/site/sources/sitemap-xml.ts'
import { page, site } from '../support/site.ts'

const RSS = `\uFEFF<?xml version="1.0"?><!-- <item><link>/no</link></item> -->
<rss version="2.0"><channel><link>https://site.test/blog</link><image><url>/logo.png</url></image>
<item><description><![CDATA[</item><link>/no</link>]]></description>
<link>\r\n https://site.test/a?x=1&amp;y=2 </link><pubDate>Tue, 03 Nov 2026 10:00:00 GMT</pubDate></item>
<item><title>No link</title></item>
<item><description>Open<br>tag</description></item>
<item><link><![CDATA[https://site.test/b]]></link><pubDate>soon</pubDate></item></channel></rss>`

const ATOM = `<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://site.test/blog"/>
<entry><link rel="replies" href="/no"/><source><link href="/no"/></source>
<link href='https://site.test/a?x=1&amp;y=2' rel='alternate'/><updated>2026-11-03T10:00:00Z</updated></entry>
<entry><link href="https://site.test/b"></link></entry></feed>`

test.each([
  ['RSS', RSS],
  ['Atom', ATOM],
])('%s is read as a sitemap', (_, text) => {
  expect(parseSitemap(text).pages).toEqual([
    { location: 'https://site.test/a?x=1&y=2', modified: '2026-11-03T10:00:00.000Z' },
    { location: 'https://site.test/b' },
  ])
})

const xml = (text) => () => new Response(text, { headers: { 'content-type': 'application/xml' } })
const ROUTES = {
  '/robots.txt': () => new Response('Sitemap: https://site.test/feed.xml'),
  '/feed.xml': xml(ATOM),
  '/': page('Home', '<a href="/linked">More</a>'),
  '/a': page('Post A'),
  '/b': page('Post B'),
  '/linked': page('Linked'),
  '/mapped': page('Mapped'),
}
const SITEMAP = { '/sitemap.xml': xml('<urlset><url><loc>https://site.test/mapped</loc></url></urlset>') }

test.each([
  ['publishes its pages', {}, false, ['Home', 'Post A', 'Post B']],
  ['does not stand in for a crawl', {}, true, ['Home', 'Linked', 'Post A', 'Post B']],
  ['does not hide the sitemap', SITEMAP, false, ['Mapped', 'Post A', 'Post B']],
])('a feed %s', async (_, more, crawl, titles) => {
  const { text } = await site({ ...ROUTES, ...more }, { site: { crawl } }).get('/llms-full.txt')
  expect(['Home', 'Linked', 'Mapped', 'Post A', 'Post B'].filter((title) => text.includes(`# ${title}`))).toEqual(
    titles,
  )
})

import { pathToFileURL } from 'node:url'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { htmlOf, PAGES, startSite, text } from '../cli/audit-site.ts'
import { runCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { launchChromium } from './support/programs.ts'

const browser = await launchChromium()
afterAll(() => browser.close())

/** Audits a site, and opens the report in a window tall enough to load every frame. */
async function openReport(change, pages = PAGES) {
  const site = await startSite(change, pages)
  const { path, remove } = makeFolder()
  onTestFinished(remove)
  const { stdout } = await runCli(['audit', site.url, '--json', '--html', `${path}/report.html`])
  site.requests.length = 0
  const page = await browser.newPage({ viewport: { width: 1280, height: 4000 } })
  onTestFinished(() => page.close())
  await page.goto(pathToFileURL(`${path}/report.html`).href, { waitUntil: 'networkidle' })
  return { page, site, report: JSON.parse(stdout) }
}

test('shows the faults, and a bar as long as its tokens for each view of each page', async () => {
  const { page, report } = await openReport(({ path }) => path === '/guide/pair' && htmlOf(path))
  expect(await page.locator('.issue').innerText()).toContain(report.faults[0].fix)
  expect(await page.locator('tbody tr').last().locator('.bad').allInnerTexts()).toEqual(['HTML', 'HTML'])
  const tokens = report.pages.flatMap(({ clients }) => [clients.browser.tokens, clients.claudeCode.tokens])
  const widths = await page
    .locator('.bar i')
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width))
  expect(widths).toHaveLength(8)
  expect(Math.max(...widths)).toBeGreaterThan(500)
  for (const [at, width] of widths.entries()) expect(width / widths[0]).toBeCloseTo(tokens[at] / tokens[0], 2)
})

test.each([320, 768, 820])('at a width of %i every failing client is on the screen, with its name', async (width) => {
  const { page } = await openReport(({ path }) => path === '/guide/pair' && htmlOf(path))
  await page.setViewportSize({ width, height: 700 })
  const edges = await page
    .locator('td .pill, .issue pre')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right))
  expect(edges).toHaveLength(21)
  expect(Math.max(...edges)).toBeLessThan(width - 16)
  const label = await page
    .locator('td')
    .last()
    .evaluate((cell) => getComputedStyle(cell, '::before').content)
  expect(label === '"ChatGPT"' || (await page.locator('thead').isVisible())).toBe(true)
})

test('shows the styled page beside its Markdown, and fits a phone', async () => {
  const head = '<link rel="stylesheet" href="/css/site.css">'
  const { page, site } = await openReport(({ path, answer }) => {
    if (path === '/css/site.css') return text('@import url("base.css");', 'text/css')
    if (path === '/css/base.css') return text('h1 { color: rgb(1, 2, 3) }', 'text/css')
    if (path === '/logo.svg')
      return text('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>', 'image/svg+xml')
    return {
      ...answer,
      body: answer.body.replace('</head><body>', `${head}$&<img src="/logo.svg" srcset="/big.png 1x">`),
    }
  })
  const views = page.locator('#page-3')
  const frame = views.frameLocator('iframe')
  expect(await frame.locator('h1').evaluate((h1) => [h1.textContent, getComputedStyle(h1).color])).toEqual([
    'Descale',
    'rgb(1, 2, 3)',
  ])
  expect(await frame.locator('img').evaluate((img) => img.naturalWidth)).toBe(7)
  expect(await views.locator('pre').innerText()).toMatch(/^# Descale\n\nHard water/)
  const [left, right] = [await views.locator('iframe').boundingBox(), await views.locator('pre').boundingBox()]
  expect(right.y).toBeCloseTo(left.y, 0)
  expect(right.x).toBeGreaterThanOrEqual(left.x + left.width)
  expect(site.requests).toEqual([])

  await page.setViewportSize({ width: 375, height: 700 })
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
})

test("runs none of a site's scripts, and loads nothing from anywhere", async () => {
  const other = await startSite()
  const markup = `</pre></iframe>"><script>document.title = 'ran'</script><img src="${other.url}/a.png">
    <svg onload="document.body.id = 'ran'"></svg><video poster="${other.url}/b.png"></video>
    <style>body { background: url(${other.url}/c.png) }</style><link rel="stylesheet" href="${other.url}/d.css">
    <iframe src="${other.url}/"></iframe><a id="out" href="${other.url}/">out</a>`
  const { page, site } = await openReport(undefined, { '/': ['&lt;/title&gt;&lt;b id=ran&gt;', markup] })
  await page.frameLocator('iframe').locator('#out').click()
  expect(await page.title()).toBe(`Audit of ${site.url}/`)
  expect(await page.locator('summary').innerText()).toContain('</title><b id=ran>')
  expect(await page.locator('pre').textContent()).toContain(markup)
  expect(await page.locator('#ran, script').count()).toBe(0)
  expect(await page.frameLocator('iframe').locator('body').getAttribute('id')).toBeNull()
  expect([...site.requests, ...other.requests]).toEqual([])
})

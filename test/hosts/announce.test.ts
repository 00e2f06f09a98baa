import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { ROOT, serveCli } from '../support/cli.ts'
import { makeFolder } from '../support/folder.ts'
import { page } from '../support/site.ts'
import { launchChromium } from './support/programs.ts'

const BODY = '<a href="/">First link</a>'
const awkward = makeFolder({
  'flex.html': page(
    'Flex',
    BODY,
    '<style>body { display: flex; gap: 40px } small { padding: 9px; background: red }</style>',
  ),
  'strict.html': page('Strict', BODY, `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`),
  'quirks.html': `<title>Quirks</title><h1>Quirks</h1>${BODY}`,
})
let browser: Awaited<ReturnType<typeof launchChromium>>
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(async () => {
  await browser.close()
  awkward.remove()
})

async function look(url) {
  const tab = await browser.newPage()
  await tab.goto(url)
  const picture = (await tab.screenshot({ fullPage: true, caret: 'initial' })).toString('base64')
  await tab.keyboard.press('Tab')
  const [focused, pointers] = await tab.evaluate(() => [
    document.activeElement.textContent,
    document.querySelectorAll('head > link[rel=alternate], body > [data-agentlane-announce]').length,
  ])
  await tab.close()
  return { picture, focused, pointers }
}

test.each([
  ['the example', join(ROOT, 'examples/site'), ['/', '/guide/retries']],
  ['awkward pages', awkward.path, ['/flex', '/strict', '/quirks']],
])('with --announce, %s look and tab the same in Chromium', async (_, folder, paths) => {
  const [plain, announced] = await Promise.all([serveCli(folder), serveCli(folder, ['--announce'])])
  onTestFinished(() => Promise.all([plain.close(), announced.close()]))
  for (const path of paths) {
    const [before, after] = [await look(plain.url + path), await look(announced.url + path)]
    expect([path, before.pointers, after.pointers]).toEqual([path, 0, 2])
    expect([path, after.picture === before.picture, after.focused]).toEqual([path, true, before.focused])
  }
})

import express from 'express'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { buildSite } from '../../src/build/index.ts'
import { agentlane } from '../../src/index.ts'
import { CHROME } from '../detect/samples.ts'
import { runCli, serveCli } from '../support/cli.ts'
import { startFetchServer } from '../support/fetch-server.ts'
import { makeFolder } from '../support/folder.ts'
import { listen } from '../support/http.ts'
import { application, html, page } from '../support/site.ts'
import { launchChromium } from './support/programs.ts'

const FILES = {
  'index.html': page('Home'),
  'guide.html': page('Guide', '<p>Crème brûlée.</p>'),
  'faq/index.html': page('FAQ'),
}
const POLL = { timeout: 10_000 }
let browser: Awaited<ReturnType<typeof launchChromium>>
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser.close())

async function open(url, options = {}) {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
  onTestFinished(() => context.close())
  const tab = await context.newPage()
  const errors = []
  tab.on('pageerror', (error) => errors.push(error.message))
  tab.on('console', (message) => /Policy|Trusted/.test(message.text()) && errors.push(message.text()))
  await tab.goto(url)
  const said = async () => (await tab.getByRole('status').filter({ hasText: /opied/ }).textContent()) ?? ''
  /** What a click puts on the clipboard, or else what the control says. */
  const copy = async (press = () => tab.getByRole('button').click()) => {
    await press()
    const message = await said()
    return message === 'Copied' ? tab.evaluate(() => navigator.clipboard.readText()) : message
  }
  const navigate = (path) =>
    tab.evaluate((to) => {
      history.pushState(null, '', to)
      document.body = document.createElement('body')
    }, path)
  return { tab, errors, copy, navigate }
}

async function middleware(routes, options = {}) {
  const lane = agentlane({ copyButton: true, ...options })
  const { next } = application(routes)
  const { url, close } = await startFetchServer(({ url, headers }) => lane(new Request(url, { headers }), next))
  onTestFinished(close)
  return url
}

const HOSTS = {
  middleware: () => middleware({ '/': FILES['index.html'], '/guide.html': FILES['guide.html'], '/faq/': page('FAQ') }),
  async serve(folder) {
    const { url, close } = await serveCli(folder, ['--copy-button'])
    onTestFinished(close)
    return url
  },
  async 'build, under a path'(folder) {
    const { url, close } = await listen(express().use('/docs', express.static(folder)))
    onTestFinished(close)
    expect((await runCli(['build', folder, '--base-url', `${url}/docs`, '--copy-button'])).code).toBe(0)
    return `${url}/docs`
  },
}

test.each(Object.keys(HOSTS))('%s: it copies and opens the page, also after client-side navigation', async (host) => {
  const folder = makeFolder(FILES)
  onTestFinished(folder.remove)
  const root = await HOSTS[host](folder.path)
  const { tab, errors, copy, navigate } = await open(`${root}/`)
  await tab.keyboard.press('Tab')
  expect(await copy(() => tab.keyboard.press('Enter'))).toContain('\n# Home\n')

  for (const [path, text] of [
    ['/guide.html', 'Crème brûlée.'],
    ['/faq/', '# FAQ'],
    ['/', '# Home'],
  ]) {
    await navigate(root + path)
    expect(await copy()).toContain(text)
    await tab.keyboard.press('Tab')
    const [opened] = await Promise.all([tab.context().waitForEvent('page'), tab.keyboard.press('Enter')])
    await opened.waitForURL('**/*.md')
    expect([opened.url().slice(-3), await opened.textContent('body')]).toEqual(['.md', expect.stringContaining(text)])
    await opened.close()
  }
  await navigate(`${root}/gone`)
  expect(await copy()).toBe("Not copied: this page's Markdown could not be loaded.")
  expect(errors).toEqual([])
})

test.each([
  "default-src 'self'; require-trusted-types-for 'script'",
  "default-src 'none'; style-src 'nonce-other'; script-src 'nonce-r4nd0m' 'strict-dynamic'; connect-src 'self'",
])('it works and has its style under %s', async (policy) => {
  const url = await middleware({ '/': () => html(page('Home'), { 'content-security-policy': policy }) })
  const { tab, errors, copy } = await open(url)
  expect(await copy()).toContain('# Home')
  expect(await tab.locator('agentlane-copy').evaluate((control) => getComputedStyle(control).position)).toBe('fixed')
  expect(errors).toEqual([])
})

describe('it says that it failed', () => {
  test('when the clipboard is refused, until Escape', async () => {
    const policy = { 'permissions-policy': 'clipboard-write=()' }
    const { tab, copy } = await open(await middleware({ '/': () => html(page('Home'), policy) }))
    expect(await copy()).toBe('Not copied: the browser does not allow it here.')
    expect((await tab.getByRole('status').boundingBox()).width).toBeGreaterThan(100)
    await tab.keyboard.press('Escape')
    expect(await tab.getByRole('status').textContent()).toBe('')
  })

  test('when HTML comes instead', async () => {
    const { copy, navigate } = await open(await middleware({ '*': page('App') }, { excludePaths: ['/app/*'] }))
    await navigate('/app/a')
    expect(await copy()).toMatch(/^Not copied/)
  })
})

test("a copy is a person's visit", async () => {
  const visits = []
  const onVisit = ({ format, client }) => visits.push([format, client])
  const { copy } = await open(await middleware({ '/': page('Home') }, { onVisit }), { userAgent: CHROME })
  await copy()
  expect(visits).toContainEqual(['markdown', 'person'])
})

test('without .md URLs it copies by Accept, and offers nothing to open', async () => {
  const { tab, copy } = await open(await middleware({ '/': page('Home') }, { enableMdSuffix: false }))
  expect(await copy()).toContain('# Home')
  expect(await tab.getByRole('link').count()).toBe(0)
})

/** The control's text and background as relative luminances, from the pixels that the browser would paint. */
const luminancesOf = (tab) =>
  tab.locator('agentlane-copy div').evaluate((box) => {
    const { webkitTextFillColor } = getComputedStyle(box.firstChild)
    return [webkitTextFillColor, getComputedStyle(box).backgroundColor].map((fillStyle) => {
      const canvas = Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), { fillStyle })
      canvas.fillRect(0, 0, 1, 1)
      const [grey, , , alpha] = canvas.getImageData(0, 0, 1, 1).data
      return alpha === 255 ? ((grey / 255 + 0.055) / 1.055) ** 2.4 : Number.NaN
    })
  })

test.each([
  ['a light page on a dark system', '', 'dark', 'light'],
  ['a page that follows the system', ':root { color-scheme: light dark }', 'dark', 'dark'],
  ["a site's own dark theme", 'body { color: #c9d1d9cc; background: #111 }', 'light', 'dark'],
  ['grey text', 'body { color: #848484 }', 'light', 'light'],
  ['paler grey text', 'body { color: #888 }', 'light', 'dark'],
  ['text without a colour', 'body { color: transparent }', 'light', 'light'],
])('it can be read on %s', async (_, css, colorScheme, expected) => {
  const { tab } = await open(await middleware({ '/': page('Home') }), { colorScheme })
  // Added late, as a theme switch does.
  await tab.addStyleTag({ content: `${css} p {}` })
  const [text, background] = await luminancesOf(tab)
  expect(background > text ? 'light' : 'dark').toBe(expected)
  // WCAG's contrast ratio, and its bar for level AAA.
  expect((Math.max(text, background) + 0.05) / (Math.min(text, background) + 0.05)).toBeGreaterThan(7)
})

const SCREENS = {
  wide: { viewport: { width: 1280, height: 720 }, hasTouch: true },
  narrow: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
}
const screenPage = (body) =>
  `<!doctype html><meta name="viewport" content="width=device-width"><title>Kiln</title><h1>Kiln</h1>${body}`
const CORNER = 'position: fixed; right: 20px; bottom: 20px; width: 48px; height: 48px'
const TEXT = '<p>Fire slowly, and let the kiln cool overnight.</p>'.repeat(60)

describe.each(Object.keys(SCREENS))('on a %s screen', (screen) => {
  const show = async (body) => open(await middleware({ '/': screenPage(body) }), SCREENS[screen])
  /** Waits until the control is in sight and clear of every `.kept` element. */
  const expectClear = (tab) =>
    expect
      .poll(async () => {
        const own = await tab.locator('agentlane-copy').boundingBox()
        const boxes = await Promise.all((await tab.locator('.kept').all()).map((each) => each.boundingBox()))
        const covers = ({ x, y, width, height }) =>
          x < own.x + own.width && own.x < x + width && y < own.y + own.height && own.y < y + height
        return { inSight: own.width > 100 && own.y >= 0 && own.x >= 0, covered: boxes.filter(covers) }
      }, POLL)
      .toEqual({ inSight: true, covered: [] })

  test('it leaves the last links free, and goes back to its corner', async () => {
    const { tab } = await show(
      `${TEXT}<p style="text-align: right"><a class="kept" href="#next">Next</a> and so on</p>`,
    )
    const corner = await tab.locator('agentlane-copy').boundingBox()
    await tab.evaluate(() => scrollTo(0, 1e6))
    await tab.locator('.kept').tap()
    expect(tab.url()).toMatch(/#next$/)
    await expectClear(tab)
    await tab.evaluate(() => scrollTo(0, 0))
    await expect.poll(() => tab.locator('agentlane-copy').boundingBox(), POLL).toEqual(corner)
  })

  test.each([
    ['a fixed button', `<button class="kept" style="${CORNER}">Top</button>`],
    ['a fixed element that is no button', `<div class="kept" style="${CORNER}">Chat</div>`],
    [
      'a widget in a shadow root',
      `<x-chat><template shadowrootmode="open"><i class="kept" style="${CORNER}"></i></template></x-chat>`,
    ],
    ['a cookie bar', '<div class="kept" style="position: fixed; inset: auto 0 0; height: 120px">Cookies</div>'],
  ])('it leaves %s free, also one that comes later', async (_, widget) => {
    const { tab } = await show(`${TEXT}<section hidden>${widget}</section>`)
    await tab.locator('section').evaluate((section) => section.removeAttribute('hidden'))
    await expectClear(tab)
  })

  test("it leaves the keyboard's focus free", async () => {
    const { tab } = await show(
      '<span class="kept" tabindex="0" style="position: absolute; right: 30px; bottom: 24px">Term</span>',
    )
    await tab.keyboard.press('Tab')
    await expectClear(tab)
  })

  test('with no free place it is out of sight, until the keyboard reaches it', async () => {
    const { tab, copy } = await show('<a href="#all" style="position: absolute; inset: 0">All</a>')
    expect(await tab.getByRole('button').isVisible()).toBe(false)
    await tab.keyboard.press('Tab')
    await tab.keyboard.press('Tab')
    expect(await tab.getByRole('button').isVisible()).toBe(true)
    expect(await copy(() => tab.keyboard.press('Enter'))).toContain('# Kiln')
  })

  test.each([
    ['its own button', (tab) => tab.getByRole('button', { name: 'Dismiss' }).tap()],
    ['the page', (tab) => tab.locator('h1').tap()],
  ])('an empty shell is not copied, and a tap on %s dismisses the message', async (_, dismiss) => {
    const shell =
      '<!doctype html><meta name="viewport" content="width=device-width"><title>App</title><body><script>' +
      `document.body.innerHTML = '<h1>Drawn</h1><a class="kept" href="#a" style="${CORNER}; bottom: 70px">A</a>'</script>`
    const { tab, copy } = await open(await middleware({ '/': shell }), SCREENS[screen])
    expect(await copy()).toBe('Not copied: scripts draw this page, so its Markdown has no text.')
    await expectClear(tab)
    await dismiss(tab)
    expect(await tab.getByRole('status').textContent()).toBe('')
  })

  test.each(['application/octet-stream', 'text/markdown', 'text/plain'])(
    'Open shows the text where a file host sends it as %s',
    async (type) => {
      const folder = makeFolder(FILES)
      onTestFinished(folder.remove)
      const setHeaders = (response, file) => {
        response.setHeader('content-security-policy', "default-src 'self'")
        if (file.endsWith('.md')) response.setHeader('content-type', type)
      }
      const { url, close } = await listen(express().use(express.static(folder.path, { setHeaders })))
      onTestFinished(close)
      await buildSite({ folder: folder.path, options: { copyButton: true }, onWarning() {} })
      const { tab, navigate } = await open(`${url}/guide.html`, SCREENS[screen])
      const [opened] = await Promise.all([tab.context().waitForEvent('page'), tab.locator('[part=open]').tap()])
      expect(await opened.textContent('pre')).toContain('Crème brûlée.')
      await opened.close()

      await navigate('/gone.html')
      await tab.locator('[part=open]').tap()
      await tab.getByText("Not opened: this page's Markdown could not be loaded.").waitFor()
      await expect.poll(() => tab.context().pages().length, POLL).toBe(1)
    },
  )
})

test("it stands in the page's slot, once, and not in a frame or in print", async () => {
  const home = page('Home', '<span data-agentlane-copy-slot></span><iframe src="/demo"></iframe>')
  const { tab } = await open(await middleware({ '/': home, '/demo': page('Demo') }))
  await tab.addScriptTag({ url: '/agentlane-copy.js' })
  expect([await tab.locator('agentlane-copy').count(), await tab.locator('span > [inline]').count()]).toEqual([1, 1])
  expect(await tab.frameLocator('iframe').locator('agentlane-copy').count()).toBe(0)
  await tab.emulateMedia({ media: 'print' })
  expect(await tab.getByRole('button').isVisible()).toBe(false)
})

// Opens one page in the browser and waits for its content. It presses nothing and submits nothing.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser, Page, Request, Route } from 'playwright-core'
import { within } from '../../http/wait.ts'
import { isShell } from '../../site/page/shell.ts'
import { UnusableContent } from '../../site/sources/source.ts'
import { type PageState, READ_HTML, READ_STATE } from './page-scripts.ts'

/** Answers a GET for a URL of the site's own origin. */
export type LoadOwn = (url: string, accept: string) => Promise<Response>

export interface DrawnPage {
  readonly html: string
  /** Where the page's scripts have left the browser. */
  readonly url: string
}

/** How long one page may take, in milliseconds. */
const PAGE_TIMEOUT = 20_000
const POLL_INTERVAL = 100
/** How long the text must stay the same, in milliseconds: longer while a request is open or the page seems busy. */
const QUIET = { idle: 500, busy: 8000 }
const UNNEEDED = ['image', 'media', 'font', 'ping', 'eventsource']

/** `shell` is the HTML that the site gives for `url`. */
export async function drawPage(browser: Browser, url: string, shell: string, load: LoadOwn): Promise<DrawnPage> {
  const context = await browser.newContext({ serviceWorkers: 'block', acceptDownloads: false })
  try {
    const page = await context.newPage()
    let isOpened = false
    await context.route('**/*', async (route) => {
      const isFirst = !isOpened
      isOpened = true
      const answered = isFirst
        ? route.fulfill({ body: shell, contentType: 'text/html; charset=utf-8' })
        : answer(route, url, load)
      await answered.catch(() => route.abort()).catch(() => {})
    })
    // WebSockets are blocked, because they could send data although only GET requests are allowed.
    await context.routeWebSocket(/./, () => {})
    // A script that never yields stops the polling too. Closing the context then ends it.
    const drawn = await within(PAGE_TIMEOUT + 2000, waitForContent(page, url))
    if (drawn) return drawn
    throw new UnusableContent(`its scripts drew no content within ${PAGE_TIMEOUT / 1000} s`)
  } finally {
    await context.close()
  }
}

async function answer(route: Route, pageUrl: string, load: LoadOwn): Promise<void> {
  const request = route.request()
  const isOwn = new URL(request.url()).origin === new URL(pageUrl).origin
  if (request.method() !== 'GET' || UNNEEDED.includes(request.resourceType())) return route.abort()
  // A 204 response makes the browser stay on the current page.
  if (request.isNavigationRequest() && !isOwn) return route.fulfill({ status: 204 })
  if (!isOwn) return route.continue()
  const response = await load(request.url(), request.headers().accept ?? '*/*')
  const headers = [...response.headers].filter(
    ([name]) => !/^(?:content-(?:encoding|length)|transfer-encoding)$/.test(name),
  )
  const body = Buffer.from(await response.arrayBuffer())
  return route.fulfill({ status: response.status, headers: Object.fromEntries(headers), body })
}

async function waitForContent(page: Page, url: string): Promise<DrawnPage | undefined> {
  const deadline = Date.now() + PAGE_TIMEOUT
  const open = new Set<Request>()
  let last = { text: '', changedAt: Date.now() }
  const ended = (request: Request): void => {
    // The text may change just after a response, so the wait restarts. A page that keeps polling ends at the deadline.
    if (open.delete(request) && request.method() === 'GET') last = { ...last, changedAt: Date.now() }
  }
  page
    .on('request', (request) => open.add(request))
    .on('requestfinished', ended)
    .on('requestfailed', ended)
  await page.goto(url, { waitUntil: 'commit', timeout: 0 })
  for (let isLate = false; !isLate && !page.isClosed(); ) {
    await sleep(POLL_INTERVAL)
    // This fails while the page navigates.
    const state = await page.evaluate<PageState>(READ_STATE).catch(() => undefined)
    if (state?.text !== last.text) last = { text: state?.text ?? '', changedAt: Date.now() }
    isLate = Date.now() > deadline
    const quiet = open.size > 0 || state?.isBusy ? QUIET.busy : QUIET.idle
    if (!isLate && (!last.text.trim() || Date.now() - last.changedAt < quiet)) continue
    const html = await page.evaluate<string>(READ_HTML).catch(() => undefined)
    if (html && !isShell(html)) return { html, url: page.url() }
  }
  return undefined
}

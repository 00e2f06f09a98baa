// The "Copy as Markdown" control. It is kept as text, since a bundler would rewrite a function's source.
import { SHELL_NOTICE } from '../../markdown/page.ts'
import { COPY_PLACEMENT } from './copy-placement.ts'
import { COPY_STYLE } from './copy-style.ts'

/** The script's path from the site's root. */
export const COPY_SCRIPT_PATH = '/agentlane-copy.js'

/**
 * It uses no inline style and no innerHTML, which a Content-Security-Policy can forbid. It stands in a shadow root at
 * the end of the body, outside the part of the page that a framework renders.
 */
export const COPY_SCRIPT = `// "Copy as Markdown", from agentlane.
(() => {
  // An embedded demo needs no control, and a router may run this script again.
  if (window.top !== window || customElements.get('agentlane-copy')) return
  customElements.define('agentlane-copy', class extends HTMLElement {})
  const { agentlaneCopy: urls, markdown: firstUrl } = document.currentScript.dataset
  const firstPage = location.pathname + location.search

  function markdownUrl() {
    const { origin, pathname, search } = location
    if (firstUrl && pathname + search === firstPage) return origin + firstUrl
    if (urls === 'none' || /[?&]section(=|&|$)/.test(search)) return undefined
    const stem = urls === 'files' ? pathname.replace(/\\.html?$/, '') : pathname
    const name = stem.endsWith('/') ? 'index' : stem === '/sitemap' ? '.html' : ''
    return origin + stem + name + '.md' + search
  }

  const element = (name, properties) => Object.assign(document.createElement(name), properties)
  const LABEL = 'Copy as Markdown'
  const control = element('agentlane-copy', { lang: 'en' })
  const box = element('div', { part: 'box' })
  const button = element('button', { part: 'copy', type: 'button', textContent: LABEL })
  const link = element('a', { part: 'open', target: '_blank', textContent: 'Open' })
  const status = element('p', { part: 'status', role: 'status' })
  const dismiss = element('button', { part: 'dismiss', type: 'button', textContent: '\\u00d7', ariaLabel: 'Dismiss' })
  link.ariaLabel = 'Open as Markdown in a new tab'
  const root = control.attachShadow({ mode: 'open' })
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(${JSON.stringify(COPY_STYLE)})
  root.adoptedStyleSheets = [sheet]
  box.append(button, link, status, dismiss)
  root.append(box)
${COPY_PLACEMENT}
  let timer
  function say(message = '', failed = false) {
    clearTimeout(timer)
    status.textContent = message
    status.className = failed ? 'failed' : ''
    dismiss.hidden = !failed
    button.textContent = (!failed && message) || LABEL
    if (message === 'Copied') timer = setTimeout(say, 2000)
    place()
  }

  const NOT_LOADED = "this page's Markdown could not be loaded."
  const SHELL = 'scripts draw this page, so its Markdown has no text.'

  async function load() {
    const url = markdownUrl()
    const response = await fetch(url ?? location.href, {
      headers: url ? {} : { accept: 'text/markdown' },
      signal: AbortSignal.timeout(30000),
    })
    const type = response.headers.get('content-type')
    // A login or a fallback page answers with HTML.
    if (!response.ok || /html/i.test(type)) throw new Error(NOT_LOADED)
    const text = await response.text()
    if (text.split('\\n').includes(${JSON.stringify(SHELL_NOTICE)})) throw new Error(SHELL)
    if (!text.trim()) throw new Error(NOT_LOADED)
    const isDownload = /attachment/i.test(response.headers.get('content-disposition'))
    return { text, isShownRight: /^text\\/(plain|markdown);.*utf-8/i.test(type) && !isDownload }
  }
  const reasonOf = ({ message }) => (message === SHELL ? SHELL : NOT_LOADED)

  button.addEventListener('click', async () => {
    say('Copying\\u2026')
    const text = load().then(({ text }) => new Blob([text], { type: 'text/plain' }))
    // Safari allows a write only during the click, so the clipboard is given the promise of the text.
    const write = async () => navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })])
    const [loaded, written] = await Promise.allSettled([text, write()])
    if (loaded.status === 'rejected') say('Not copied: ' + reasonOf(loaded.reason), true)
    else if (written.status === 'rejected') say('Not copied: the browser does not allow it here.', true)
    else say('Copied')
  })

  // A file host may send a .md file as a download, or without its charset. The tab is then given the text itself.
  link.addEventListener('click', async (event) => {
    // A browser allows a new tab only during the click.
    const tab = urls === 'files' && open()
    if (!tab) return
    event.preventDefault()
    const url = link.href
    try {
      const { text, isShownRight } = await load()
      tab.location.replace(isShownRight ? url : URL.createObjectURL(new Blob([text], { type: 'text/plain;charset=utf-8' })))
    } catch (error) {
      tab.close()
      say('Not opened: ' + reasonOf(error), true)
    }
  })

  dismiss.addEventListener('click', () => {
    button.focus()
    say()
  })
  box.addEventListener('keydown', (event) => event.key === 'Escape' && say())
  addEventListener('click', ({ target }) => target !== control && status.className && say(), true)

  let shownPage
  function update() {
    const slot = document.querySelector('[data-agentlane-copy-slot]')
    const parent = slot ?? document.body
    control.toggleAttribute('inline', slot !== null)
    if (parent && control.parentNode !== parent) parent.append(control)
    if (shownPage === location.pathname + location.search) return
    shownPage = location.pathname + location.search
    const url = markdownUrl()
    link.hidden = !url
    link.href = url ?? ''
    say()
  }

  // A client-side navigation changes the URL, and may replace the whole body.
  let frame = 0
  new MutationObserver((changes) => {
    if (changes.every(({ target }) => target === control)) return
    placeSoon()
    frame ||= requestAnimationFrame(() => {
      frame = 0
      update()
    })
  }).observe(document, { childList: true, attributes: true, subtree: true })
  for (const type of ['pointerdown', 'focusin', 'click']) box.addEventListener(type, update, true)
  update()
})()
`

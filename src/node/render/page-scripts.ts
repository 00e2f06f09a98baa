// What runs inside the page. It is text, since this package is compiled without the browser's types.

export interface PageState {
  /** The page's text without digits, so that a clock does not count as a change. */
  readonly text: string
  /** The page says that it is still loading, or its main part is empty. */
  readonly isBusy: boolean
}

const SHADOW_ROOTS = `
  const roots = [document]
  for (const root of roots) for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot)`

/** Gives a `PageState`. */
export const READ_STATE = `(() => {${SHADOW_ROOTS}
  const text = (document.body?.innerText ?? '') + roots.slice(1).map((root) => root.textContent).join('')
  const main = document.querySelector('main, [role=main]')
  const signs = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=skeleton i], [class*=spinner i]'
  const isBusy =
    /^\\W*(?:loading|please wait)(?:.{0,24}(?:\\.\\.\\.|…))?\\s*$/im.test(text) ||
    [...document.querySelectorAll(signs)].some((each) => each.checkVisibility()) ||
    Boolean(main && roots.length === 1 && !main.innerText.trim() && !main.querySelector('img, iframe'))
  return { text: text.replace(/\\d+/g, ''), isBusy }
})()`

/** Gives the page's HTML, with the content of its web components. */
export const READ_HTML = `(() => {${SHADOW_ROOTS}
  for (const each of document.querySelectorAll('noscript')) each.remove()
  const html = document.documentElement
  const lang = html.lang.replace(/[^\\w-]/g, '')
  return '<!doctype html><html lang="' + lang + '">' + (html.getHTML?.({ shadowRoots: roots.slice(1) }) ?? html.innerHTML) + '</html>'
})()`

/**
 * The part of the copy button's script that keeps the floating control off everything a person can use. It needs
 * `control`, `root` and `status` from the rest, and defines `place` and `placeSoon`.
 *
 * The control is out of sight while the page scrolls under it. When the page rests, it takes the free place nearest to
 * its corner. Where there is none it stays out of sight, until the keyboard reaches it.
 */
export const COPY_PLACEMENT = `
  const USABLE = 'a[href], button, input, select, textarea, summary, label, iframe, video, audio, [contenteditable], ' +
    '[onclick], [role=button], [role=link], [role=tab], [role=menuitem], [role=checkbox], [role=switch]'
  const GAP = 4
  const STEP = 8
  const REST_MS = 150
  const overlap = (a, b) =>
    a.left < b.right + GAP && b.left < a.right + GAP && a.top < b.bottom + GAP && b.top < a.bottom + GAP
  // Anything taller is a part of the layout, such as a sidebar, and no control.
  const isSmall = (element) => element.getBoundingClientRect().height < innerHeight * 0.4

  function usableBoxes() {
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight }
    const focused = document.activeElement
    const hasFocus = focused && focused !== control && focused !== document.body && isSmall(focused)
    return [...document.querySelectorAll(USABLE), ...(hasFocus ? [focused] : [])]
      .filter((element) => overlap(element.getBoundingClientRect(), screen))
      .filter((element) => element.checkVisibility?.({ visibilityProperty: true }) ?? true)
      .flatMap((element) => [...element.getClientRects()])
  }

  // Chat bubbles, cookie bars and "back to top" buttons are often plain elements, or stand in a shadow root.
  function widgetAt(scope, x, y) {
    for (const element of scope.elementsFromPoint(x, y)) {
      if (element === control || element.getRootNode() !== scope) continue
      const inner = element.shadowRoot && widgetAt(element.shadowRoot, x, y)
      if (inner) return inner
      const { position, cursor } = getComputedStyle(element)
      const isWidget = position === 'fixed' || position === 'sticky' || cursor === 'pointer' || element.matches(USABLE)
      if (isWidget && isSmall(element)) return element.getBoundingClientRect()
    }
  }

  function widgetUnder({ left, top, right, bottom }) {
    const columns = Math.ceil((right - left) / 20)
    const rows = Math.ceil((bottom - top) / 20)
    for (let column = 0; column <= columns; column++) {
      for (let row = 0; row <= rows; row++) {
        const found = widgetAt(document, left + ((right - left) * column) / columns, top + ((bottom - top) * row) / rows)
        if (found) return found
      }
    }
  }

  /** How far to move from the corner: up its own side of the screen first, and then up the other. */
  function freeShift(corner) {
    const taken = usableBoxes()
    const up = corner.top > innerHeight / 2 ? -STEP : STEP
    for (const x of [0, document.documentElement.clientWidth - corner.right - corner.left]) {
      for (let y = 0; corner.top + y >= 0 && corner.bottom + y <= innerHeight; y += up) {
        const spot = new DOMRect(corner.x + x, corner.y + y, corner.width, corner.height)
        if (taken.some((box) => overlap(box, spot))) continue
        const widget = widgetUnder(spot)
        if (!widget) return x + 'px ' + y + 'px'
        taken.push(widget)
      }
    }
  }

  const isFloating = () => getComputedStyle(control).position === 'fixed'
  const hasKeyboard = () => root.querySelector(':focus-visible') !== null
  let restTimer
  let searchMs = 0
  let lastSpot = new DOMRect()

  function place() {
    clearTimeout(restTimer)
    restTimer = undefined
    control.removeAttribute('away')
    control.style.translate = ''
    if (!isFloating() || !control.offsetWidth) return
    const start = performance.now()
    const shift = freeShift(control.getBoundingClientRect())
    searchMs = performance.now() - start
    control.style.translate = shift ?? ''
    lastSpot = control.getBoundingClientRect()
    control.toggleAttribute('away', !shift && !hasKeyboard() && !status.className)
  }

  // On a page that changes all the time, the search takes at most a twentieth of it.
  function placeSoon() {
    restTimer ??= setTimeout(place, Math.max(REST_MS, 20 * searchMs))
  }

  addEventListener('scroll', ({ target }) => {
    if (!isFloating()) return
    if (target !== document && !overlap(target.getBoundingClientRect(), lastSpot)) return placeSoon()
    control.toggleAttribute('away', !hasKeyboard())
    clearTimeout(restTimer)
    restTimer = setTimeout(place, REST_MS)
  }, { capture: true, passive: true })
  addEventListener('focusin', ({ target }) => (target !== control || hasKeyboard()) && place(), true)
  addEventListener('resize', placeSoon)
  // Each of these can move a link without a change to the document.
  for (const type of ['load', 'transitionend', 'animationend']) document.addEventListener(type, placeSoon, true)
  document.fonts.addEventListener('loadingdone', placeSoon)
`

/**
 * The copy button's style sheet. It takes only the lightness of the page's text, so that it follows the site's own dark
 * mode, and then sets both of its colours, so that it can be read whatever the page's are. The text's is set as
 * its fill, because Chromium does not compute a relative `color` again when a theme switch changes the page's.
 */
export const COPY_STYLE = `
:host { position: fixed; z-index: 40; inset-inline-end: 16px; bottom: 16px }
:host([inline]) { position: static; display: inline-block }
:host([away]) { scale: 0 }
:host([hidden]), [hidden] { display: none !important }
@media print { :host { display: none !important } }
div {
  all: initial; display: grid; grid-template-columns: auto auto; width: max-content; font: 500 13px/20px system-ui, sans-serif;
  --text: CanvasText; color: CanvasText; background: Canvas; border: 1px solid #888; border-radius: 8px; overflow: hidden;
}
@supports (color: oklch(from currentColor l c h)) {
  div {
    --text: oklch(from currentColor clamp(.2, (l - .62) * 1000, .96) 0 0 / 1);
    color: inherit; -webkit-text-fill-color: var(--text);
    background: oklch(from currentColor clamp(.26, (.62 - l) * 1000, 1) 0 0 / 1);
  }
}
button, a, p { margin: 0; padding: 6px 12px; border: 0; font: inherit; color: inherit; background: none }
button, a { cursor: pointer; text-align: center; text-decoration: none }
[part=copy] { grid-area: 2 / 1; min-width: 11em }
[part=open] { grid-area: 2 / 2; border-inline-start: 1px solid #8886 }
[part=dismiss] { grid-area: 1 / 2; min-width: 44px; font-size: 18px }
button:hover, a:hover { background: #8882 }
:focus-visible { outline: 2px solid var(--text); outline-offset: -2px; border-radius: 7px }
p { grid-area: 1 / 1; font-weight: 400; contain: inline-size }
p:not(.failed) { position: absolute; width: 1px; height: 1px; padding: 0; overflow: hidden; clip-path: inset(50%) }
`
  .trim()
  .replace(/\s+/g, ' ')

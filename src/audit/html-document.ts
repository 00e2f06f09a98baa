// The frame that the HTML reports of `agentlane audit` and `agentlane report` share.
import { STYLE } from './html-style.ts'
import { html, Markup } from './markup.ts'

export interface ReportDocument {
  readonly title: string
  /** Its Content-Security-Policy. */
  readonly policy: string
  /** CSS to add to the shared stylesheet. */
  readonly style?: string
  readonly header: Markup
  /** A section without content is left out. */
  readonly sections: readonly (readonly [title: string, content: Markup | false])[]
  readonly footer: string
}

export function htmlDocument({ title, policy, style = '', header, sections, footer }: ReportDocument): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE + style)}</style>
</head>
<body>
${header}
<main>
${sections.map(([heading, content]) => content && html`<section><h2>${heading}</h2>${content}</section>\n`)}</main>
<footer>${footer}</footer>
</body>
</html>
`.source
}

// Takes the site's name out of page titles.

/** A title that does not say what its page is about. */
export const PLAIN_TITLE = /^(?:index|overview|introduction|home|welcome|readme)$/i

const SEPARATOR = / +(?:[-|–—·•»/]|::) +/g
const IN_PARENTHESES = / \(([^()]+)\)$/

/** "Acme" in "Install | Acme" and in "Install (Acme)". */
export function lastPartOf(title: string): string | undefined {
  const last = [...title.matchAll(SEPARATOR)].at(-1)
  return last ? title.slice(last.index + last[0].length) : IN_PARENTHESES.exec(title)?.[1]
}

/** "Acme" in "Acme | Install" and in "Acme: Install". */
export function firstPartOf(title: string): string | undefined {
  return /^(.+?)(?: +(?:[-|–—·•»/]|::)|:) +\S/.exec(title)?.[1]
}

/** A title without the given parts at its ends. At least one part always remains. */
export function withoutParts(title: string, suffixes: ReadonlySet<string>, prefix?: string): string {
  let rest = title.replace(IN_PARENTHESES, (whole, name: string) => (suffixes.has(name) ? '' : whole))
  for (let last = [...rest.matchAll(SEPARATOR)], at = last.length - 1; at >= 0; at--) {
    const { index, 0: separator } = last[at] as RegExpExecArray
    if (suffixes.has(rest.slice(index + separator.length))) rest = rest.slice(0, index)
  }
  return prefix && firstPartOf(rest) === prefix ? rest.slice(prefix.length).replace(/^ *\S+ +/, '') : rest
}

/** Whether a title is the page's heading with something after a separator. */
export function extendsHeading(title: string, heading: string): boolean {
  return title.startsWith(heading) && title.slice(heading.length).search(SEPARATOR) === 0
}

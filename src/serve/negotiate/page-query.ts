// The query parameters that agentlane reads. All other parameters are passed on exactly as they were written.

/** At a page's own URL, this asks for Markdown as the `.md` suffix does. */
export const FORMAT_PARAMETER = 'format=md'

function without(search: string, isOurs: (pair: string) => boolean): string {
  const kept = search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !isOurs(pair))
  return kept.length > 0 ? `?${kept.join('&')}` : ''
}

export const asksForFormat = (search: string): boolean => /[?&]format=md(?:&|$)/.test(search)

export const withoutFormat = (search: string): string => without(search, (pair) => pair === FORMAT_PARAMETER)

/** The query without agentlane's own parameters, `format=md` and `section`. */
export const pageQuery = (search: string): string =>
  without(search, (pair) => pair === FORMAT_PARAMETER || pair.split('=', 1)[0] === 'section')

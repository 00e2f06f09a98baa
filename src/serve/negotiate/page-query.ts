// The query parameters that are ours. The others keep their spelling.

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

/** The page's own part of a query that asks for its Markdown. */
export const pageQuery = (search: string): string =>
  without(search, (pair) => pair === FORMAT_PARAMETER || pair.split('=', 1)[0] === 'section')

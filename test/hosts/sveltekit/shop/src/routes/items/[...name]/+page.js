import { error } from '@sveltejs/kit'

export const trailingSlash = 'always'

export function load({ params }) {
  if (!/^tea\/?$/.test(params.name)) error(404)
}

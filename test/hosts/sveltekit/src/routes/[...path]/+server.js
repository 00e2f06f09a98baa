import { respond } from '../../../site.mjs'

export const trailingSlash = 'ignore'
export const fallback = ({ request }) => respond(request)

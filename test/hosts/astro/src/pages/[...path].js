import { respond } from '../../site.mjs'

export const ALL = ({ request }) => respond(request)

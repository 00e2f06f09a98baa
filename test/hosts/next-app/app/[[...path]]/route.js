import { respond } from '../../site.mjs'

export const GET = (request) => respond(request)
export const POST = GET

// Page requests to an app that is a function from Request to Response.
import type { Next } from '../serve/host.ts'

const own = new WeakSet<Request>()

/**
 * This header holds a random ticket that is valid only while its request is being answered, so no client can forge it.
 */
const TICKET_HEADER = 'agentlane-ticket'
const tickets = new Set<string | null>()

/** Whether agentlane made this request itself. */
export function isOwnRequest(request: Request): boolean {
  return own.has(request) || (tickets.size > 0 && tickets.has(request.headers.get(TICKET_HEADER)))
}

/** Requests pages from the top of an app. Each Request object is remembered, so that the middleware lets it through. */
export function reentering(fetch: Next): Next {
  return (page: Request): Response | Promise<Response> => {
    own.add(page)
    return fetch(page)
  }
}

/** Like `reentering`, for a server that copies the Request on its way in, as Bun's does. */
export function reenteringByTicket(server: { fetch: Next }): Next {
  return async (page: Request): Promise<Response> => {
    const ticket = crypto.randomUUID()
    const headers = new Headers(page.headers)
    headers.set(TICKET_HEADER, ticket)
    tickets.add(ticket)
    try {
      return await server.fetch(new Request(page, { headers }))
    } finally {
      tickets.delete(ticket)
    }
  }
}

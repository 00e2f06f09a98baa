import { needsLogin } from '../site.mjs'

export const login = ({ event, resolve }) =>
  needsLogin(event.url.pathname, event.request.headers.get('cookie'))
    ? new Response('Log in', { status: 401 })
    : resolve(event)

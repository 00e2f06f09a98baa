import { needsLogin } from '../site.mjs'

export const onRequest = ({ url, request }, next) =>
  needsLogin(url.pathname, request.headers.get('cookie')) ? new Response('Log in', { status: 401 }) : next()

import { createError, defineEventHandler, getHeader } from 'h3'
import { needsLogin } from '../../site.mjs'

export default defineEventHandler((event) => {
  // Some login libraries read the platform's own Request.
  const cookie = event.context.cloudflare?.request.headers.get('cookie') ?? getHeader(event, 'cookie')
  if (needsLogin(event.path.split('?')[0], cookie)) throw createError({ statusCode: 401 })
})

import { createError, defineEventHandler, getHeader } from 'h3'
import { needsLogin } from '../../site.mjs'

export default defineEventHandler((event) => {
  if (needsLogin(event.path, getHeader(event, 'cookie'))) throw createError({ statusCode: 401 })
})

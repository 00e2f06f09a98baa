import { defineEventHandler, toWebRequest } from 'h3'
import { respond } from '../../site.mjs'

const NUXT_OWN = /^\/(vue|_nuxt|__nuxt)/

export default defineEventHandler((event) => {
  if (!NUXT_OWN.test(event.path)) return respond(toWebRequest(event))
})

import { getRequestListener } from '@hono/node-server'
import { listen } from './http.ts'

/** Serves a function from Request to Response on a free loopback port. */
export const startFetchServer = (fetch) => listen(getRequestListener(fetch, { overrideGlobalObjects: false }))

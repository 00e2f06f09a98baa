import { error, redirect } from '@sveltejs/kit'
import { sequence } from '@sveltejs/kit/hooks'
import { agentlane } from 'agentlane/sveltekit'
import { building } from '$app/environment'
import given from '../../options.mjs'

let runs = 0

function counter({ event, resolve }) {
  if (!building && event.url.searchParams.has('count')) event.cookies.set('runs', String(++runs), { path: '/' })
  return resolve(event)
}

/** Each of these lets the visitor in, and none may let in the index that their request started. */
const isStaff = ({ cookies, platform, getClientAddress }) =>
  getClientAddress() === '127.0.0.1' || cookies.get('staff') || platform?.req.headers.cookie

function rules({ event, resolve }) {
  if (event.url.pathname === '/shop/old') redirect(301, '/shop/stock')
  if (event.url.pathname === '/shop/closed') error(403, 'Closed today')
  if (event.url.pathname === '/shop/staff' && !building && !isStaff(event)) {
    return new Response('Staff only', { status: 403 })
  }
  return resolve(event)
}

export function handleFetch({ event, request, fetch }) {
  const cookie = event.request.headers.get('cookie')
  if (cookie) request.headers.set('cookie', cookie)
  if (event.request.headers.has('x-by-url')) return fetch(request.url, { headers: request.headers })
  return fetch(event.request.headers.has('x-copy') ? new Request(request) : request)
}

const options = { ...given, site: { title: 'The shop', crawl: true, baseUrl: 'https://shop.example', ...given.site } }

export const handle = sequence(counter, agentlane(options), rules)

import { redirect } from '@sveltejs/kit'
import { sequence } from '@sveltejs/kit/hooks'
import { agentlane } from 'agentlane/sveltekit'
import { building } from '$app/environment'

function rules({ event, resolve }) {
  if (event.url.pathname === '/shop/old') redirect(301, '/shop/stock')
  if (event.url.pathname === '/shop/staff' && !building && event.getClientAddress() !== '127.0.0.1') {
    return new Response('Staff only', { status: 403 })
  }
  return resolve(event)
}

const options = { site: { title: 'The shop', baseUrl: 'https://shop.example' } }

export const handle = sequence(agentlane(options), rules)

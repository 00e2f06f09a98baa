import { agentlane } from 'agentlane'

const lane = agentlane()

export default {
  fetch: (request, env, ctx) => lane(request, (page) => fromOrigin(page, env.ORIGIN), ctx),
}

/** Without ORIGIN the Worker runs on a route, and the request goes on to that zone's own origin. */
async function fromOrigin(request, origin) {
  if (!origin) return fetch(request, { redirect: 'manual' })
  const asked = new URL(request.url)
  const target = new URL(origin)
  // Assigned, not resolved: a path such as //other.example/ must not choose the host.
  target.pathname = asked.pathname
  target.search = asked.search
  const response = await fetch(new Request(target, request), { redirect: 'manual' })

  const location = response.headers.get('location')
  if (!location?.startsWith(`${target.origin}/`)) return response
  const redirect = new Response(response.body, response)
  redirect.headers.set('location', asked.origin + location.slice(target.origin.length))
  return redirect
}

import { agentlane } from 'agentlane/next'
import { type NextRequest, NextResponse } from 'next/server'
import { needsLogin } from './site.mjs'

function requireLogin(request: NextRequest) {
  const { pathname } = request.nextUrl
  if (needsLogin(pathname, request.headers.get('cookie'))) return new NextResponse('Log in', { status: 401 })
  if (request.headers.get('host') === 'staff.test' && pathname === '/shop') return new Response(null, { status: 403 })
  if (pathname === '/shop/alias') return NextResponse.rewrite(new URL('/shop', request.url))
  if (pathname.startsWith('/members') && !request.cookies.has('user')) {
    return NextResponse.redirect(new URL('/login', request.url))
  }
  const response = NextResponse.next()
  if (pathname === '/shop/tea') response.cookies.set('seen', 'tea')
  return response
}

export default agentlane(
  {
    preamble: '> Prices are in euros.',
    ...JSON.parse(process.env.OPTIONS ?? '{}'),
    onVisit: ({ path, status, format }) => console.log(`visit ${path} ${status} ${format}`),
  },
  requireLogin,
)

export function onRequest(context, next) {
  if (context.url.pathname === '/shop/staff' && context.clientAddress !== '127.0.0.1') {
    return new Response('Staff only', { status: 403 })
  }
  return next()
}

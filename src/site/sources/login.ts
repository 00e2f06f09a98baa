// The signs that a site wants a login.

const LOGIN_URL =
  /(?:^|[^a-z])(?:log[-_]?[io]n|sign[-_]?[io]n|sso|o?auth(?:2|n|orize|enticate)?|saml|sessions?\/new)(?![a-z])/i
const RETURN_PARAMETER = /[?&](?:next|rd|continue|callback_?url|(?:return|redirect)(?:_?(?:to|ur[il]))?)=/i
const PASSWORD_FIELD = /<input\s[^<>]{0,500}?type\s*=\s*["']?password/i
/** A page with a password field and more Markdown than this, in bytes, has content of its own. */
const MAX_SIGN_IN_LENGTH = 400

/** Whether a redirect from `path` looks like one to a login. A page about logins may redirect to its own new address. */
export function leadsToLogin(location: string, path: string): boolean {
  const start = location.slice(0, 2000)
  return RETURN_PARAMETER.test(start) || (LOGIN_URL.test(start.split('?', 1)[0] as string) && !LOGIN_URL.test(path))
}

export function isSignInPage(html: Uint8Array, markdownLength: number): boolean {
  return markdownLength < MAX_SIGN_IN_LENGTH && PASSWORD_FIELD.test(new TextDecoder().decode(html))
}

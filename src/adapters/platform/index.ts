// The handlers that the functions written by `agentlane build --platform` import.
export { cloudflare } from './cloudflare.ts'
export { netlify } from './netlify.ts'
export { vercel } from './vercel.ts'

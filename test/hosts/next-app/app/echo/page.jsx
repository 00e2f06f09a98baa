import { headers } from 'next/headers'

export default async function Page() {
  const sent = await headers()
  return <h1>{['host', 'x-forwarded-proto', 'x-forwarded-for'].map((name) => sent.get(name)).join(' ')}</h1>
}

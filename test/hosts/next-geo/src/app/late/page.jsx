import { cookies } from 'next/headers'
import { redirect } from 'next/navigation'
import { Suspense } from 'react'

async function Guard() {
  const known = (await cookies()).has('user')
  await new Promise((resolve) => setTimeout(resolve, 50))
  return known ? <h1>Late</h1> : redirect('/pricing')
}

export default function Page() {
  return (
    <Suspense>
      <Guard />
    </Suspense>
  )
}

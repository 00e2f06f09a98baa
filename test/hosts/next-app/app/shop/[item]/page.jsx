import { notFound } from 'next/navigation'

export default async function Page({ params }) {
  const { item } = await params
  if (!['tea', 'cached', 'café'].includes(decodeURIComponent(item))) notFound()
  return <h1>{`Item ${decodeURIComponent(item)}`}</h1>
}

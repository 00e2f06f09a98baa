import { forbidden, notFound, permanentRedirect, redirect } from 'next/navigation'
import { Suspense } from 'react'

const MENTION = '$RX("B:0","NEXT_HTTP_ERROR_FALLBACK;404")'
const MARKUP = '<!--$!--><template data-dgst="NEXT_REDIRECT;replace;/shop;307;"></template>'

const OUTCOMES = {
  content: () => <p>The late part.</p>,
  untitled: () => null,
  forbidden,
  moved: () => redirect('/shop/tea?a=1;2&b=é'),
  gone: () => permanentRedirect('/shop'),
  away: () => redirect('https://login.example/start'),
  mention: () => (
    <>
      <pre>{`<script>${MENTION}</script>\n${MARKUP}`}</pre>
      <code title={MARKUP} dangerouslySetInnerHTML={{ __html: MENTION }} />
    </>
  ),
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 50))

export async function generateMetadata({ params }) {
  await pause()
  return (await params).outcome === 'untitled' ? notFound() : { title: 'A late title' }
}

async function Outcome({ name, waits }) {
  if (waits) await pause().then(pause)
  return (OUTCOMES[name] ?? notFound)()
}

export default async function Page({ params, searchParams }) {
  return (
    <>
      <h1>Late</h1>
      <Suspense fallback={<p>Loading</p>}>
        <Outcome name={(await params).outcome} waits={!('soon' in (await searchParams))} />
      </Suspense>
    </>
  )
}

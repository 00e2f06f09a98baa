import Link from 'next/link'

export default function App({ Component, pageProps }) {
  return (
    <>
      <nav>
        NAVIGATION <Link href="/">To the start</Link> <Link href="/guide">To the guide</Link>{' '}
        <Link href="/posts/first">To the post</Link> <Link href="/monitoring">To the status</Link>{' '}
        <Link href="/guide" locale="fr">
          En français
        </Link>{' '}
        <Link href="/monitoring" locale="fr">
          État
        </Link>
      </nav>
      <main>
        <Component {...pageProps} />
      </main>
    </>
  )
}

import Link from 'next/link'

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <nav>
          NAVIGATION <Link href="/pricing">To the prices</Link> <Link href="/blog/green">To the post</Link>
        </nav>
        <main>{children}</main>
      </body>
    </html>
  )
}

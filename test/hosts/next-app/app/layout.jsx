import Link from 'next/link'

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <nav>
          NAVIGATION <Link href="/shop">To the shop</Link> <Link href="/shop/tea">To the tea</Link>{' '}
          <Link href="/shop/order">To the order</Link>
        </nav>
        <main>{children}</main>
      </body>
    </html>
  )
}

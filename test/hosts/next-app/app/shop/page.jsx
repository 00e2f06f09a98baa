export const metadata = { title: 'Shop' }

export default function Page() {
  return <h1>Shop</h1>
}

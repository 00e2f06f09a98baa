import { cookies } from 'next/headers'
import { redirect } from 'next/navigation'

async function order(form) {
  'use server'
  ;(await cookies()).set('order', form.get('item'))
  redirect('/shop/order?done')
}

export default async function Page() {
  return (
    <form action={order}>
      <h1>{`Order of ${(await cookies()).get('order')?.value ?? 'nothing'}`}</h1>
      <input name="item" defaultValue="tea" />
      <button type="submit">Buy</button>
    </form>
  )
}

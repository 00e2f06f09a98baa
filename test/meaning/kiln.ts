// A small site whose pages each have one subject.
import { page } from '../support/site.ts'

export const text = (title, words) => page(title, `<p>${words}</p>`)

export const KILN = {
  'index.html': text('Kiln', 'Welcome to the manual of your kiln.'),
  'billing.html': text('Billing', 'Invoices are issued monthly and charged to your credit card.'),
  'cooling.html': text('Cooling', 'Open the lid once the chamber is below 100 degrees.'),
  'glaze.html': text('Glaze', 'Stir the bucket, dip each piece, and leave it drying overnight.'),
  'shipping.html': text('Shipping', 'Parcels leave our warehouse by courier within two days.'),
  'staff/plan.html': text('Plan', 'The merger date is set: Zanzibar.'),
}

/** The paths of a search's results, without their endings. */
export const pathsOf = ({ results }) =>
  results.map(({ url }) => new URL(url, 'http://site').pathname.replace(/\..*/, ''))

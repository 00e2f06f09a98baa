/** The error for a part that is missing or malformed. */
export function damagedIndex(what: string): Error {
  return new Error(`the search index is damaged: ${what}; index the site again`)
}

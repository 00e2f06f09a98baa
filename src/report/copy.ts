/**
 * Copies a string so that it is safe to keep. In V8 a slice can retain the string that it was cut from, so one stored
 * path would keep a whole chunk of the log in memory.
 */
export function copyString(text: string): string {
  return Buffer.from(text).toString()
}

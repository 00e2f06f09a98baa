/**
 * `text.charCodeAt(at)` for hot loops. V8 has many kinds of string, and where it has seen more than four, it looks the
 * method up again for each character.
 */
export const codeAt = (text: string, at: number): number => String.prototype.charCodeAt.call(text, at)

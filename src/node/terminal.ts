import { styleText } from 'node:util'
import { messageOf } from '../http/failure.ts'

type Style = Parameters<typeof styleText>[0]

/** Escapes control and direction characters, so that untrusted text cannot control the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** Columns on a terminal, where East Asian characters take two and combining marks none. */
export function widthOf(text: string): number {
  const wide = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu) ?? []
  return [...text.replace(/\p{M}/gu, '')].length + wide.length
}

/** Colours text for a terminal. It stays plain in a pipe and under NO_COLOR. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'
  return coloured ? styleText(style, text, { validateStream: false }) : text
}

/** Prints the cause of a failure as one line on standard error. */
export function printError(error: unknown): void {
  const message = messageOf(error)
  process.stderr.write(
    `${paint('red', 'agentlane:', process.stderr)} ${printable(message.replace(/\s*\n\s*/g, ' '))}\n`,
  )
}

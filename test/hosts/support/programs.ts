import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const locate = (name) =>
  [...process.env.PATH.split(delimiter), '/usr/sbin'].map((folder) => join(folder, name)).find(existsSync)

/** The path of a program. As root on Debian a missing one is installed; elsewhere the test fails and names it. */
export function program(name, debianPackage = name) {
  if (!locate(name) && process.getuid?.() === 0 && locate('apt-get')) {
    const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, maxBuffer: 1 << 28 }
    execFileSync('apt-get', ['update', '-qq'], options)
    execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', debianPackage], options)
  }
  const path = locate(name)
  if (!path) throw new Error(`${name} is not on PATH: install it (Debian's package is ${debianPackage})`)
  return path
}

export const launchChromium = () =>
  chromium.launch({
    executablePath: program('chromium'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  })

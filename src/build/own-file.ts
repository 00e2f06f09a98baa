import { readFileSync } from 'node:fs'
import { Folder } from '../node/folder/folder.ts'
import type { Build } from './plan.ts'

/** The bytes of a file that the site has by itself, in its folder or in the output folder. */
export async function ownFile({ source, output }: Build, name: string): Promise<Buffer | undefined> {
  const file = await (output.isOwners(name) ? new Folder(output.folder) : source).file(`/${name}`)
  return file && readFileSync(file.location)
}

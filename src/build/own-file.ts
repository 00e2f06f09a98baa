import { readFileSync } from 'node:fs'
import { Folder } from '../node/folder/folder.ts'
import type { Build } from './plan.ts'

/** Reads one of the site's own files, as opposed to a generated one, from the source or the output folder. */
export async function ownFile(
  { source, output }: Pick<Build, 'source' | 'output'>,
  name: string,
): Promise<Buffer | undefined> {
  const file = await (output.isOwners(name) ? new Folder(output.folder) : source).file(`/${name}`)
  return file && readFileSync(file.location)
}

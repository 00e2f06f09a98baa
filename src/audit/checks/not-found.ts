import { randomUUID } from 'node:crypto'
import { CLAUDE_CODE, CLIENTS } from '../clients.ts'
import type { Fetcher } from '../fetcher.ts'
import { isGone } from '../reply.ts'
import type { Finding } from '../rules.ts'

/** Requests a made-up page in the folder of a real one, as every client and also by its `.md` URL. */
export async function checkNotFound(fetcher: Fetcher, beside: URL): Promise<Finding[]> {
  const url = fetcher.local({ pathname: beside.pathname.replace(/[^/]*$/, `no-such-page-${randomUUID().slice(0, 8)}`) })
  const probes = [
    ...CLIENTS.map((client) => ({ client, url, who: client.name })),
    { client: CLAUDE_CODE, url: new URL(`${url}.md`), who: 'its .md URL' },
  ]
  const answers = await fetcher.each(probes, async (probe) => ({
    ...probe,
    reply: await fetcher.get(probe.url, probe.client),
  }))
  const found = answers.filter(({ reply }) => reply.status >= 200 && reply.status < 300)
  const [example] = found
  if (example) {
    const { status, url: landed } = example.reply
    const how = landed.href === example.url.href ? `status ${status}` : `a redirect to ${landed.pathname}`
    return [{ code: 'soft-404', url, detail: `${how} for ${found.map(({ who }) => who).join(', ')}` }]
  }
  if (fetcher.stopped || answers.some(({ reply }) => isGone(reply))) return []
  return [
    { code: 'not-checked', url, detail: `a page that does not exist gives ${answers[0]?.reply.problem}, not 404` },
  ]
}

import { describe, expect, test } from 'vitest'
import { readPastedError } from '../../src/search/index.ts'
import { filler, page, pathsOf, searcher } from './site.ts'

describe('a qualified name matches the page and the member together', () => {
  let count = 0
  const members = (names) =>
    names.map((name) => `### ${name}\n\nSee the map and get it. ${filler(++count, 8)}`).join('\n\n')
  const reference = (path, title, names) => page(path, `# ${title}\n\n## Details\n\n${members(names)}`)
  const search = searcher([
    reference('/util/HashMap.html', 'Class HashMap\\<K,V\\>', ['get', 'put']),
    reference('/util/Map.html', 'Interface Map\\<K,V\\>', ['get', 'entry', 'of']),
    reference('/util/Map.Entry.html', 'Interface Map.Entry', ['getKey']),
    reference('/vec/struct.Vec.html', 'Vec in std::vec', ['`pub fn get<I>(&self, index: I) -> Option`']),
    reference('/classa_1_1b.html', 'geo::Matrix Class Reference', ['`◆ resize()`', '`Scalar get(int row) const`']),
    reference('/cart', 'Cart', ['`total(): number`', '`readonly size: number`']),
    reference('/arrays', 'Working with lists', ['Array.prototype.map()']),
    page('/models', `# All the models\n\n## Order\n\n${members(['total'])}\n\n## Invoice\n\n${members(['total'])}`),
  ])

  test.each([
    ['Map.get', '/util/Map.html', 'get'],
    ['Map#get', '/util/Map.html', 'get'],
    ['java.util.Map.get(Object)', '/util/Map.html', 'get'],
    ['hashmap.get', '/util/HashMap.html', 'get'],
    ['Map.of', '/util/Map.html', 'of'],
    ['Map.entry', '/util/Map.html', 'entry'],
    ['Map.Entry', '/util/Map.Entry.html', 'Interface Map.Entry'],
    ['Entry::getKey', '/util/Map.Entry.html', 'getKey'],
    ['does Map.get accept null', '/util/Map.html', 'get'],
    ['Vec::get', '/vec/struct.Vec.html', 'pub fn get'],
    ['geo::Matrix::get', '/classa_1_1b.html', 'Scalar get'],
    ['Matrix::resize', '/classa_1_1b.html', 'resize'],
    ['$cart->total()', '/cart', 'total'],
    ['Cart.size', '/cart', 'size'],
    ['Array#map', '/arrays', 'Array.prototype.map'],
    ['Invoice.total', '/models', 'Invoice › total'],
  ])('%s', async (words, path, place) => {
    const [hit] = await search(words)
    expect([hit.path, hit.headings.slice(-2).join(' › ')]).toEqual([path, expect.stringContaining(place)])
  })
})

describe('the exact thing comes first', () => {
  const search = searcher([
    page('/http', '# HTTP\n\nEach HTTP request carries one job. Put HTTP URLs in the list.'),
    page('/certificates', '# Certificates\n\nTo serve the dashboard over HTTPS, give it a certificate.'),
    page('/formatter', '# Formatter\n\nA class for text.'),
    page('/formatting', '# Formatting\n\nRules for a text.'),
    page('/access', '# Permissions\n\nOwners hold all permissions.'),
    page('/assign', '# Fallback assignment (??=)\n\nSets a name that is empty.'),
    page('/fallback', '# Fallback (??)\n\nGives the other value.'),
    page('/operators', '# Operators\n\n## The => sign\n\nMaps.\n\n## `T& operator+=(T)`\n\nAdds.\n\n## A - B\n\nOne.'),
    ...['2.4.1', '2.1.4', '2.4.10', '4.2.1'].map((version, at) =>
      page(`/r${at}`, `# Release v${version}\n\nMends it.`),
    ),
    page('/dotless', '# Since 7.1.3\n\nThe tag is release-9.8.7, and API v6 is gone.'),
  ])

  test.each([
    ['HTTPS', '/certificates'],
    ['https', '/certificates'],
    ['enable HTTPS', '/certificates'],
    ['HTTP', '/http'],
    ['URL', '/http'],
    ['formatter', '/formatter'],
    ['formatting', '/formatting'],
    ['perm', '/access'],
    ['cert', '/certificates'],
    ['??=', '/assign'],
    ['??', '/fallback'],
    ['=>', '/operators'],
    ['operator+=', '/operators'],
    ['2.4.1', '/r0'],
    ['v2.1.4', '/r1'],
    ['release 2.4.10', '/r2'],
    ['v7.1.3', '/dotless'],
    ['7.1', '/dotless'],
    ['9.8.7', '/dotless'],
    ['api 6', '/dotless'],
  ])('%s', async (words, path) => {
    expect((await search(words))[0]?.path).toBe(path)
  })

  test('HTTPS is not HTTP', async () => {
    expect(await searcher([page('/a', '# HTTP\n\nHTTP only.')]).answer('HTTPS')).toEqual({
      hits: [],
      answered: false,
      unmatched: ['HTTPS'],
    })
  })
})

describe('a version in the query', () => {
  const edition = (folder, rest) => [
    page(`${folder}/types`, '# Payload types\n\nA payload can be text. It waits for 2 seconds.', rest),
    page(`${folder}/jobs`, '# Jobs\n\nA job has a name.', rest),
  ]
  const old = { secondary: true }
  const search = searcher([
    ...edition('/docs/latest'),
    ...['3.3', '3.30', 'v2', '4.x', '14', 'version-5.1.2'].flatMap((name) => edition(`/docs/${name}`, old)),
    page('/blog/2021/types', `# Payload types\n\n${filler(1)}`),
  ])

  test.each([
    ['payload types', 'latest'],
    ['payload types 3.3', '3.3'],
    ['v3.3 payload types', '3.3'],
    ['payload types in 3.30', '3.30'],
    ['payload types v2', 'v2'],
    ['payload types 2', 'v2'],
    ['version 2 of the payload types', 'v2'],
    ['payload types 4.7', '4.x'],
    ['payload types 5.1', 'version-5.1.2'],
    ['payload types 14', '14'],
    ['payload waits for 2 seconds', 'latest'],
  ])('%s leads to %s', async (words, folder) => {
    const { hits, unmatched } = await search.answer(words)
    expect([hits[0].path, unmatched]).toEqual([`/docs/${folder}/types`, []])
  })
})

describe('a pasted error', () => {
  const search = searcher([
    page(
      '/errors',
      '# Errors\n\n## Queue is closed\n\nA job was added after shutdown.\n\n## Lease expired\n\nRenew it.',
    ),
    page('/modules', '# Node modules\n\nThe internal loader runs main.js of an app in the home of a user.'),
    page('/workers', '# Worker threads\n\nA worker will process tasks from the file, line by line, as a module.'),
  ])
  const NODE_FRAMES = `
    at Worker.process (/home/user/app/node_modules/tern/worker.js:41:13)
    at async Module._load (node:internal/modules/cjs/loader:1038:27)
    at /home/user/app/main.js:3:1`

  test.each([
    `Error: queue 'emails' is closed${NODE_FRAMES}`,
    `Error: queue is closed${NODE_FRAMES.repeat(20)}`.replaceAll('\n', ' '),
    `Traceback (most recent call last):\r\n${'  File "/home/user/app/main.py", line 3, in <module>\r\n    worker.process(tasks)\r\n    ^^^^\r\n'.repeat(20)}Error: queue is closed`,
    'Exception in thread "main" Error: queue is closed\n\tat app.Worker.process(Worker.java:41)\n\tat java.base/java.lang.Thread.run(Native Method)\n\t... 12 more',
    'panic: queue is closed\n\ngoroutine 1 [running]:\nmain.worker()\n\t/home/user/app/main.go:8 +0x1d',
    "app/worker.rb:3:in `process': queue is closed\n\tfrom app/main.rb:9:in `<main>'",
    '2026-03-01T10:00:00.123Z \u001B[31mERROR\u001B[0m queue is closed 5f0c7a1e-9b1d-4c55-8a3e-0d6f1b2c3d4e 10.0.0.7:5432',
  ])('is searched by its message (%#)', async (words) => {
    const { hits, answered } = await search.answer(words)
    expect([hits[0].section, answered]).toEqual(['queue-is-closed', true])
    expect(pathsOf(hits)).not.toContain('/modules')
  })

  test.each(['GET /v1/users/keys', 'error handling', 'how do I look at run(fast)', 'fatal errors in 2.4.1'])(
    '%j is none',
    (words) => {
      expect(readPastedError(words)).toBeUndefined()
    },
  )
})

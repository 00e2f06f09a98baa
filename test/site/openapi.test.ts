import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as textOf } from 'node:stream/consumers'
import { promisify } from 'node:util'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { UNKNOWN_ORIGIN } from '../../src/site/page/page-text.ts'
import { ApiFinder } from '../../src/site/sources/openapi/api-finder.ts'

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const json = (schema) => ({ content: { 'application/json': { schema } } })
const api = (rest) => JSON.stringify({ openapi: '3.1.0', info: { title: 'Loom API', version: '1' }, ...rest })
const withBody = (schema, schemas = {}) =>
  api({ paths: { '/a': { post: { operationId: 'a', requestBody: json(schema) } } }, components: { schemas } })

/** The Markdown of each page that these files give, and the errors. `html` is read first, as a crawl would. */
async function read(files, { openapi = ['/api.json'], html, rootPath = '' } = {}) {
  const errors = []
  const onError = ({ message }) => errors.push(message)
  const finder = new ApiFinder({
    openapi,
    roots: [`https://loom.test${rootPath}`],
    rootPath,
    isExcluded: (path) => path.startsWith('/closed'),
    onError,
  })
  const source = finder.extend({
    file: async (path) => (path in files ? { kind: 'text', text: files[path] } : { kind: 'none' }),
    page: async () => ({ kind: 'html', html: new TextEncoder().encode(html) }),
  })
  const viewer = html && (await source.page('/docs/'))
  const pages = {}
  for (const { path } of await source.morePages())
    pages[path] = (await source.page(path)).markdown.replaceAll(UNKNOWN_ORIGIN, '')
  return { pages, errors, viewer }
}
const pageOf = async (description) => (await read({ '/api.json': description })).pages['/api/a']

describe('fields', () => {
  test('allOf is merged, a circle is named, and what is read-only is not asked for', async () => {
    const page = await pageOf(
      withBody(ref('Bolt'), {
        Base: {
          required: ['width'],
          properties: { id: { type: 'string', readOnly: true }, width: { type: 'integer', minimum: 1, maximum: 9 } },
        },
        Bolt: { allOf: [ref('Base'), { properties: { parts: { type: 'array', maxItems: 3, items: ref('Bolt') } } }] },
      }),
    )
    expect(page).toContain(
      '- `width` (integer, required): Minimum 1. Maximum 9.\n- `parts` (array of object `Bolt` as above): At most 3 items.',
    )
    expect(page).not.toContain('`id`')
  })

  test.each([
    [{ type: ['string', 'null'], format: 'date' }, '(string as date or null)'],
    [{ anyOf: [{ type: 'string', maxLength: 5 }, { type: 'null' }] }, '(string or null): At most 5 characters.'],
    [{ oneOf: [{ type: 'string' }, { type: 'integer' }] }, '(string or integer)'],
    [{ enum: ['a|b', 'c`'], default: 'c`' }, '(string): One of `a|b`, `` c` ``. Default `` c` ``.'],
    [{ additionalProperties: { type: 'number' } }, '(map of number)'],
    [{ type: 'number', minimum: 0, exclusiveMinimum: true }, '(number): More than 0.'],
    [
      { oneOf: [{ title: 'Wool', properties: { ply: {} } }, { const: 0 }] },
      '\n  - Exactly one of:\n    - Wool (object)\n      - `ply` (any)\n    - Option 2 (number): Always `0`.',
    ],
  ])('%j', async (schema, expected) => {
    expect(await pageOf(withBody({ properties: { f: schema } }))).toContain(expected)
  })

  test('a large schema is named and has a page of its own', async () => {
    const properties = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`f${at}`, { type: 'string' }]))
    const { pages } = await read({
      '/api.json': withBody({ properties: { big: ref('Big') } }, { Big: { properties } }),
    })
    expect(pages['/api/a']).toContain('`big` (object [Big](/api/schemas/Big.md))')
    expect(pages['/api/schemas/Big']).toContain('- `f39` (string)')
  })
})

test('the curl example makes the call that the description asks for', async () => {
  const server = createServer(async (req, res) =>
    res.end(JSON.stringify([req.method, req.url, req.headers['x-key'], JSON.parse(await textOf(req))])),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const parameters = [
    { name: 'id', in: 'path', example: 'a b' },
    { name: 'tag', in: 'query', required: true, schema: { type: 'array', example: ['x', 'y'] } },
    { name: 'page', in: 'query', schema: { type: 'integer' } },
  ]
  const schema = {
    required: ['note', 'count'],
    properties: { note: { example: "it's $(late)" }, count: { type: 'integer', minimum: 5 }, other: {} },
  }
  const page = await pageOf(
    api({
      servers: [{ url: 'http://127.0.0.1:{port}/v1/', variables: { port: { default: server.address().port } } }],
      security: [{ key: [] }],
      components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } },
      paths: { '/bolts/{id}': { parameters, put: { operationId: 'a', requestBody: json(schema) } } },
    }),
  )
  const { stdout } = await promisify(execFile)('sh', ['-c', /```sh\n([\s\S]*?)\n```/.exec(page)[1]], {
    env: { PATH: process.env.PATH },
  }).finally(() => server.close())
  expect(JSON.parse(stdout)).toEqual([
    'PUT',
    '/v1/bolts/a%20b?tag=x&tag=y',
    'YOUR_API_KEY',
    { note: "it's $(late)", count: 5 },
  ])
})

test('OpenAPI 2.0 in YAML, with a form and a second file', async () => {
  const yaml = [
    'swagger: "2.0"',
    'info: { title: Old, version: 2024-01-31 }',
    'host: old.test',
    'basePath: /v1',
    'paths:',
    '  /cards:',
    '    post:',
    '      parameters: [{ name: scan, in: formData, type: file, required: true }]',
    '      responses: { 200: { description: Done, schema: { $ref: "parts/card.yaml" } }, 413: { description: Too large } }',
  ].join('\r\n')
  const files = { '/specs/old.yaml': yaml, '/specs/parts/card.yaml': 'properties: { holes: { type: integer } }' }
  const { pages, errors } = await read(files, { openapi: ['/specs/old.yaml'] })
  expect([Object.keys(pages), errors]).toEqual([['/specs/old', '/specs/old/post-cards'], []])
  expect(pages['/specs/old']).toContain('Version 2024-01-31.')
  for (const part of ['`holes` (integer)', '`413`: Too large.', "'https://old.test/v1/cards'", "-F 'scan=@FILE'"])
    expect(pages['/specs/old/post-cards']).toContain(part)
})

test("webhooks and OpenAPI 3.2's methods have pages, and no two pages share a name", async () => {
  const paths = {
    '/a': {
      query: { operationId: '../Index' },
      get: { operationId: 'x' },
      additionalOperations: { COPY: { operationId: 'X' } },
    },
  }
  const webhooks = { woven: { post: { requestBody: json({ properties: { metres: { type: 'number' } } }) } } }
  const { pages } = await read({ '/api.json': api({ paths, webhooks }) })
  expect(Object.keys(pages)).toEqual(['/api', '/api/Index-2', '/api/x', '/api/X-2', '/api/post-woven'])
  expect(pages['/api/X-2']).toContain('`COPY /a`')
  expect(pages['/api/post-woven']).toMatch(/the API sends `POST woven`[\s\S]*## Payload[\s\S]*`metres`/)
})

test('a parameter in an unknown place is shown and reported, and letter case does not matter', async () => {
  const parameters = [
    { name: 'a', in: 'Query' },
    { name: 'b', in: 'body' },
  ]
  const { pages, errors } = await read({
    '/api.json': api({ paths: { '/a': { GET: { operationId: 'a', parameters } } } }),
  })
  expect(pages['/api/a']).toMatch(/In the query:\n\n- `a`[\s\S]*In the body:\n\n- `b`/)
  expect(errors).toEqual([expect.stringContaining('GET /a: the parameter "b" is in "body"')])
})

describe('a broken description', () => {
  const aliases = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join('\n')
  const wide = { properties: Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`f${at}`, true])) }
  const many = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`/p${at}`, { $ref: '#/item' }]))
  test.each([
    ['{\n  "openapi": "3.0.0",\n  "paths": {"/a": ]}\n}', /^\/api\.json:3:\d+: /],
    ['<!doctype html><title>App</title>', /^\/api\.json: this is no OpenAPI/],
    ['openapi: 4.0.0', /version 4\.0\.0 is not supported/],
    [`openapi: 3.0.0\na0: &a0 x\n${aliases}`, /aliases expand/],
    ['openapi: 3.0.0\na: &a [*a]', /nested more than/],
    [api({ paths: many, item: { post: { requestBody: json(wide) } } }), /references expand/],
  ])(
    'case %# gets an error, and the other descriptions keep their pages',
    async (text, message) => {
      const { pages, errors } = await read(
        { '/api.json': text, '/b.json': withBody({}) },
        { openapi: ['/api.json', '/b.json'] },
      )
      expect([Object.keys(pages), errors]).toEqual([['/b', '/b/a'], [expect.stringMatching(message)]])
    },
    30_000,
  )

  test.each([
    ['#/components/schemas/Gone', 'leads nowhere'],
    ['/closed/a.json', 'leads nowhere'],
    ['https://other.test/a.json', 'is not followed'],
    ['file:///a.json', 'is not followed'],
  ])('the $ref %s is named with its place, and its page is written', async ($ref, reason) => {
    const { pages, errors } = await read({
      '/api.json': withBody({ properties: { f: { $ref } } }),
      '/closed/a.json': '{}',
    })
    const place = '/api.json#/paths/~1a/post/requestBody/content/application~1json/schema/properties/f'
    expect(errors).toEqual([expect.stringContaining(`${place}: the $ref "${$ref}" ${reason}`)])
    expect(pages['/api/a']).toContain('`f` (any): Its schema is missing')
  })

  test('schemas that double at each of 40 levels give short pages', async () => {
    const level = (_, at) => [
      `S${at}`,
      { allOf: [ref(`S${at + 1}`), ref(`S${at + 1}`)], properties: { l: ref(`S${at + 1}`), r: ref(`S${at + 1}`) } },
    ]
    const schemas = { ...Object.fromEntries(Array.from({ length: 40 }, level)), S40: { type: 'object' } }
    const { pages } = await read({ '/api.json': withBody(ref('S0'), schemas) })
    expect(pages['/api/a']).toContain('`l`')
    expect(Object.values(pages).join('').length).toBeLessThan(50_000)
  })

  test('any value in any place gives pages or an error, and never throws', async () => {
    const keys = fc.constantFrom(
      ...'$ref allOf oneOf properties items type required enum example examples content schema parameters requestBody responses name in servers url security description tags 200 callbacks'.split(
        ' ',
      ),
    )
    const leaves = fc.constantFrom(null, 0, true, '', 'array', 'query', '#/paths', '#', '//', '.%', '```')
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 5 },
        leaves,
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(keys, tie('value'), { maxKeys: 4 }),
      ),
    }))
    const holds = async (a, b, isOld) => {
      const post = {
        requestBody: json(b),
        parameters: [{ name: 'p', in: 'query', required: true, schema: b }],
        ...a,
        operationId: 'a',
      }
      const text = JSON.stringify({
        [isOld ? 'swagger' : 'openapi']: isOld ? '2.0' : '3.0.0',
        paths: { '/a': { post } },
      })
      expect(Object.keys((await read({ '/api.json': text })).pages)).toContain('/api/a')
    }
    await fc.assert(fc.asyncProperty(fc.dictionary(keys, value), value, fc.boolean(), holds), { seed: 1, numRuns: 500 })
  })
})

describe('viewers', () => {
  const shell = (body) =>
    `<!doctype html><html><head><title>API</title></head><body>${body}<script src="v.js"></script></body></html>`
  const files = {
    '/api.json': withBody({}),
    '/closed/api.json': withBody({}),
    '/docs/swagger-initializer.js': '// url: "old.json"\nSwaggerUIBundle({ configUrl: "/config" })',
    '/docs/swagger-ui-init.js': `\nwindow.onload = function() {\n  var options = ${JSON.stringify({ swaggerDoc: JSON.parse(withBody({})), customOptions: {} }, null, 2)};\n}`,
    '/docs/static/swagger-initializer.js': "SwaggerUIBundle({ url: resolveUrl('./json') })",
    '/docs/json': withBody({}),
    '/../root.json': withBody({}),
    '/config': '{"oauth2RedirectUrl":"/r.html","urls":[{"url":"\\/api.json"}]}',
  }
  test.each([
    '<redoc spec-url="../api.json"></redoc>',
    '<rapi-doc spec-url="https://loom.test/api.json"></rapi-doc>',
    '<elements-api apiDescriptionUrl="/api.json"></elements-api>',
    '<script id="api-reference" data-url="/api.json"></script>',
    "<script>Scalar.createApiReference('#app', { url: '/api.json' })</script>",
    "<script>Redoc.init('/api.json', {})</script>",
    "<div id=swagger-ui></div><script>SwaggerUIBundle({\n url: '/api.json', oauth2RedirectUrl: '/r' })</script>",
    '<div id=swagger-ui></div><script src="./swagger-initializer.js"></script>',
  ])('%s leads to the description', async (body) => {
    const { pages, viewer, errors } = await read(files, { openapi: [], html: shell(body) })
    expect([Object.keys(pages), errors]).toEqual([['/api', '/api/a'], []])
    expect(viewer).toMatchObject({ markdown: expect.stringContaining('`POST /a`'), madeFrom: { path: '/api.json' } })
  })

  test('under a path, the description is found and a relative server stays at the root of the host', async () => {
    const html = shell('<redoc spec-url="/base/api.json"></redoc>')
    expect((await read(files, { openapi: [], html, rootPath: '/base' })).pages['/api/a']).toContain(
      "'https://loom.test/a'",
    )
  })

  test.each([
    ['<script src="./swagger-ui-init.js"></script>', '', '/docs/swagger-ui-init/a'],
    ['<script src="/docs/static/swagger-initializer.js"></script>', '', '/docs/json/a'],
    ['<redoc spec-url="/root.json"></redoc>', '/base', '/root/a'],
  ])('%s under "%s" gives %s', async (body, rootPath, path) => {
    const { pages, errors } = await read(files, { openapi: [], html: shell(body), rootPath })
    expect([pages[path], errors]).toEqual([expect.stringContaining('`POST /a`'), []])
  })

  test('a page with text of its own keeps it', async () => {
    const { pages, viewer } = await read(files, {
      openapi: [],
      html: shell('<h1>Limits</h1><p>Ten calls a minute.</p><redoc spec-url="/api.json"></redoc>'),
    })
    expect([viewer.kind, Object.keys(pages)]).toEqual(['html', ['/api', '/api/a']])
  })

  test.each([
    ['<pre>&lt;redoc spec-url="/api.json"&gt; SwaggerUIBundle({ url: "/api.json" })</pre>', 0],
    ['<meta name="robots" content="noindex"><redoc spec-url="/api.json"></redoc>', 0],
    ['<redoc spec-url="/closed/api.json"></redoc>', 0],
    ['<redoc spec-url="https://other.test/api.json"></redoc>', 1],
  ])('%s leads to none', async (body, warnings) => {
    const { pages, errors } = await read(files, { openapi: [], html: shell(body) })
    expect([pages, errors.length]).toEqual([{}, warnings])
  })
})

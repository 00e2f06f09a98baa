import { describe, expect, test } from 'vitest'
import { filler, htmlPage, page, pathsOf, searcher } from './site.ts'

const term = (id, name, text) => `<dt${id && ` id="${id}"`}><code>${name}</code></dt><dd><p>${text}</p></dd>`

describe('on a manual', () => {
  const search = searcher([
    htmlPage(
      '/api/paths',
      `<h1>Paths</h1><dl>${term('os.path.join', 'join(a, b)', 'Puts segments together.')}
      ${term('os.path.split', 'split(a)', 'The opposite of <code>os.path.join</code>.')}</dl>`,
    ),
    htmlPage(
      '/api/strings',
      `<h1>Strings</h1><dl>${term('str.join', 'join(items)', 'Concatenates the items, as for a path on any os.')}
      ${term('str.removeprefix', 'removeprefix(start)', 'Gives the string without its start.')}</dl>`,
    ),
    htmlPage(
      '/cli/push',
      `<h1>push</h1><dl>${term('', '--force', 'Overwrites the remote branch, with no lease.')}
      ${term('', '--force-with-lease=&lt;ref&gt;', 'Overwrites it only if nobody else has.')}
      ${term('', '-p', 'Prunes.')}${term('', '-P', 'Shows progress.')}</dl>`,
    ),
    page(
      '/config',
      '# Settings\n\n## max\\_wal\\_size\n\nA soft limit.\n\n## wal\\_level\n\nThe max size of a record.',
    ),
    page('/hooks', '# Hooks\n\n## useEffect\n\nRuns after rendering.\n\n## useState\n\nUse it for an effect on state.'),
    page('/keys', '# Keys\n\n## Rotating keys\n\nOld keys are revoked.\n\n## Storage\n\nA key lives in the keychain.'),
    page('/tasks', '# Tasks\n\n## TaskGroup\n\nWaits for all coroutines.\n\n## Groups of users\n\nA task for admins.'),
    page(
      '/syntax',
      '# Syntax\n\n## The with statement\n\nCloses.\n\n## The if statement\n\nTests. `??` picks a default.',
    ),
    page('/languages', '# Bindings\n\n## C++\n\nLink it.\n\n## C#\n\nAdd the package.\n\n## C\n\nInclude the header.'),
  ])

  test.each([
    ['os.path.join', '/api/paths', 'os.path.join'],
    ['path.join()', '/api/paths', 'os.path.join'],
    ['`str.join`', '/api/strings', 'str.join'],
    ['removeprefix', '/api/strings', 'str.removeprefix'],
    ['--force-with-lease', '/cli/push', 'force-with-lease'],
    ['--force', '/cli/push', 'force'],
    ['-p', '/cli/push', 'p'],
    ['-P', '/cli/push', 'p-1'],
    ['max_wal_size', '/config', 'max_wal_size'],
    ['max wal size', '/config', 'max_wal_size'],
    ['useEffect', '/hooks', 'useeffect'],
    ['USEEFFECT', '/hooks', 'useeffect'],
    ['taskgroup', '/tasks', 'taskgroup'],
    ['task_group', '/tasks', 'taskgroup'],
    ['with statement', '/syntax', 'the-with-statement'],
    ['??', '/syntax', 'the-if-statement'],
    ['C++', '/languages', 'c'],
    ['C#', '/languages', 'c-1'],
    ['How do I rotate a key?', '/keys', 'rotating-keys'],
    ['key rotation', '/keys', 'rotating-keys'],
    ['keychian', '/keys', 'storage'],
    ['corutines', '/tasks', 'taskgroup'],
    ['str.removeprefx', '/api/strings', 'str.removeprefix'],
  ])('%s leads to %s, section %s', async (words, path, section) => {
    expect((await search(words))[0]).toMatchObject({ path, section })
  })

  test.each(['', '   ', '?', 'xylophone', '\uD800'])('%j finds nothing', async (words) => {
    expect(await search(words)).toEqual([])
  })

  test('limit bounds the results', async () => {
    expect(await search('join', { limit: 2 })).toHaveLength(2)
  })
})

describe('in other languages', () => {
  const ENGLISH_TEXT = 'If the connections to it are not open, then this is what you can do with them and their keys.'
  const TEXTS = {
    de: ['Die Einstellungen der Zeitzone ändern.', 'Eine Sicherung als Kopie der Auftragswarteschlangen anlegen.'],
    fr: ['Supprimer les fichiers générés.', 'Créer une archive.'],
    es: ['Eliminar las conexiones abiertas.', 'Crear un archivo de configuración.'],
    ru: ['Настройка часового пояса и containers.', 'Создание резервной копии.'],
    ja: ['タイムゾーンの設定を変更します。', 'サーバのバックアップを作成します。'],
    zh: ['修改数据库的时区设置。', '创建数据备份。'],
    tr: ['Dosyaları silmek için.', 'Yedeklemeler oluşturun.'],
    el: ['Οι ρυθμίσεις του δικτύου.', 'Αντίγραφα ασφαλείας.'],
    ar: ['إعدادات الشبكة', 'إنشاء نسخة احتياطية من البيانات وحذفها'],
    hu: ['A fájlok törlése.', 'Biztonsági mentések.'],
    cs: ['Správa klíče a hesla.', 'Práce se souborem.'],
    fi: ['Tiedostojen poistaminen.', 'Varmuuskopiot.'],
    pl: ['Usuwanie plików.', 'Klucze dostępu.'],
    uk: ['Видалення файлів.', 'Резервні копії.'],
    he: ['מחיקת הקבצים', 'יצירת גיבוי'],
    ko: ['시간대를 변경합니다.', '백업을 만들고 키를 바꿉니다.'],
    th: ['การตั้งค่าเขตเวลา', 'การสำรองข้อมูล'],
  }

  test.each([
    ['de', 'Wie kann ich die Einstellung andern?', '/0'],
    ['de', 'Zeitzonen', '/0'],
    ['de', 'Sicherungskopie', '/1'],
    ['fr', 'fichier genere', '/0'],
    ['es', 'conexión abierta', '/0'],
    ['ru', 'резервную копию', '/1'],
    ['ru', 'container', '/0'],
    ['ja', 'タイムゾーンを変更する方法', '/0'],
    ['ja', 'ﾊﾞｯｸｱｯﾌﾟ', '/1'],
    ['ja', 'サーバー', '/1'],
    ['tr', 'yedekleme', '/1'],
    ['el', 'ρύθμιση', '/0'],
    ['ar', 'شبكة', '/0'],
    ['zh', '如何设置时区', '/0'],
    ['zh', '备份', '/1'],
    ['ko', '시간대 변경', '/0'],
    ['ko', '키', '/1'],
    ['ko', '키는', '/1'],
    ['ko', '백업에서', '/1'],
    ['th', 'สำรองข้อมูล', '/1'],
    ['ar', 'بيانات', '/1'],
    ['ar', 'للشبكة', '/0'],
    ['he', 'קבצים', '/0'],
    ['he', 'הגיבוי', '/1'],
    ['hu', 'fájl', '/0'],
    ['hu', 'Hogyan tudok mentest', '/1'],
    ['cs', 'klíč', '/0'],
    ['cs', 'klíčem', '/0'],
    ['cs', 'soubory', '/1'],
    ['fi', 'tiedosto', '/0'],
    ['fi', 'kopio', '/1'],
    ['pl', 'plik', '/0'],
    ['pl', 'klucz', '/1'],
    ['uk', 'файли', '/0'],
    ['es', 'configuracion', '/1'],
    ['de', 'Warteschlange', '/1'],
  ])('%s: %s', async (language, words, path) => {
    const search = searcher(TEXTS[language].map((text, at) => page(`/${at}`, text, { language })))
    const { hits, answered, unmatched } = await search.answer(words)
    expect([hits[0]?.path, answered, unmatched]).toEqual([path, true, []])
  })

  test.each([
    ['de', 'Verbindung', 'Wenn die Verbindungen nicht mit dem Server und auch der Datenbank stehen.'],
    ['de', 'Verbindung', `${ENGLISH_TEXT} Wenn die Verbindungen nicht mit dem Server und auch der Datenbank stehen.`],
    ['ja', '設定', 'タイムゾーンの設定を変更します。'],
    ['zh', '设置', '修改数据库的时区设置。'],
    ['en', 'connection', ENGLISH_TEXT],
  ])('a page that states no language is known as %s by its text (%#)', async (lang, words, text) => {
    const search = searcher([page('/a', text)])
    expect(pathsOf(await search(words, { lang }))).toEqual(['/a'])
    expect(await search(words, { lang: 'fr' })).toEqual([])
  })

  test('each of many translations is found by its own word forms', async () => {
    const translations = Object.entries(TEXTS).map(([language, [text]]) =>
      page(`/${language}`, text, { language, secondary: true }),
    )
    const search = searcher([page('/en', ENGLISH_TEXT, { language: 'en' }), ...translations])
    const firsts = ['Einstellung', 'fichier', 'abierto', 'dosyalar'].map(async (words) => (await search(words))[0].path)
    expect(await Promise.all(firsts)).toEqual(['/de', '/fr', '/es', '/tr'])
  })
})

describe('the reference comes before', () => {
  const reference = page('/reference', `# Server\n\n## Timeouts\n\nA timeout ends an idle connection. ${filler(1)}`)
  const mentions = `## Timeouts\n\nA timeout for an idle connection. ${filler(2, 10)}`
  const entry = '<dt>1.2. <a href="/timeouts">Idle connection timeout</a></dt>'
  const link = (at) => `- [Idle connection timeout](/guides/connections/timeouts/number-${at})\n`

  test.each([
    ['release notes, by their path', page('/changelog', `# Server\n\n${mentions}`)],
    ['release notes, by their title', page('/a', `# What’s new\n\n${mentions}`)],
    ['release notes, by their headings', page('/a', `# Server\n\n## 1.2.0\n\n#${mentions}\n\n## 1.1.0\n\n## 1.0.0`)],
    ['a list of links', page('/a', `# Contents\n\n${[1, 2, 3, 4, 5].map(link).join('')}`)],
    ['a table of contents made of terms', htmlPage('/a', `<h1>Contents</h1><dl>${entry.repeat(5)}</dl>`)],
    ['a source file', page('/a', `# server.js\n\n\`\`\`js\n${'idle.connection.timeout = 1\n'.repeat(60)}\`\`\``)],
    ['an old version', page('/a', `# Server\n\n${mentions}`, { secondary: true })],
  ])('%s', async (_, other) => {
    expect((await searcher([reference, other])('idle connection timeout'))[0].path).toBe('/reference')
  })

  test('but not before an ordinary page that says the same', async () => {
    const search = searcher([reference, page('/a', `# Server\n\n${mentions}`)])
    expect((await search('idle connection timeout'))[0].path).toBe('/a')
  })

  test('nor before prose whose links have long addresses', async () => {
    const linked = `${mentions} [More](https://example.com/${'%E8%A8%AD'.repeat(60)})`
    const search = searcher([reference, page('/a', `# Server\n\n${linked}`)])
    expect((await search('idle connection timeout'))[0].path).toBe('/a')
  })

  test('near-copies, which give one result', async () => {
    const copies = Array.from({ length: 30 }, (_, at) => ({ ...reference, path: `/archive/${at}/reference` }))
    const other = page('/other', `# Client\n\nIt has a timeout too, and an idle connection stays. ${filler(3)}`)
    expect(pathsOf(await searcher([reference, other, ...copies])('idle timeout'))).toEqual(['/reference', '/other'])
  })
})

test('one long page leaves room for others', async () => {
  const sections = Array.from({ length: 20 }, (_, at) => `## Part ${at}\n\nA cache. ${filler(at)}`).join('\n\n')
  const search = searcher([page('/long', `# Long\n\n${sections}`), page('/short', `# Short\n\nA cache. ${filler(50)}`)])
  expect(pathsOf(await search('cache'))).toContain('/short')
})

test('of equal pages, the one that others link to comes first', async () => {
  const search = searcher([
    page('/a', `# One\n\nA cache. ${filler(1)}`),
    page('/b', `# Two\n\nA cache. ${filler(2)}`),
    page('/c', `# Three\n\nSee [there](/b.html). ${filler(3)}`),
  ])
  expect(pathsOf(await search('cache'))).toEqual(['/b', '/a'])
})

describe('the scope', () => {
  let count = 0
  const about = (path, text, rest) => page(path, `# ${path}\n\n${text} ${filler(++count)}`, { language: 'en', ...rest })
  const search = searcher([
    about('/docs.html', 'A proxy.'),
    about('/docs/proxy', 'A proxy.'),
    about('/docs-more/proxy', 'A proxy.'),
    about('/docs/v1/proxy', 'A proxy, and a gopher.', { secondary: true }),
    about('/de/proxy', 'Ein Proxy für Verbindungen.', { language: 'de-DE', secondary: true }),
    about('/zh-cn/proxy', 'Proxy 代理', { language: 'zh-CN', secondary: true }),
    about('/zh-tw/proxy', 'Proxy 代理', { language: 'zh_TW', secondary: true }),
  ])
  const CURRENT = ['/docs-more/proxy', '/docs.html', '/docs/proxy']

  test.each([
    ['proxy', {}, CURRENT],
    ['proxy', { path: '/' }, CURRENT],
    ['proxy', { lang: 'en' }, CURRENT],
    ['proxy', { path: '/docs' }, ['/docs.html', '/docs/proxy']],
    ['proxy', { path: 'docs/' }, ['/docs.html', '/docs/proxy']],
    ['proxy', { path: '/docs/proxy.md' }, ['/docs/proxy']],
    ['proxy', { path: '/docs/v1' }, ['/docs/v1/proxy']],
    ['proxy', { path: '/doc' }, []],
    ['proxy', { lang: 'DE' }, ['/de/proxy']],
    ['proxy', { lang: 'zh' }, ['/zh-cn/proxy', '/zh-tw/proxy']],
    ['proxy', { lang: 'zh-TW' }, ['/zh-tw/proxy']],
    ['proxy', { lang: 'fr' }, []],
    ['proxy', { lang: 'de', path: '/docs' }, []],
    ['gopher', {}, ['/docs/v1/proxy']],
    ['Verbindung', {}, ['/de/proxy']],
  ])('%s with %j', async (words, scope, expected) => {
    expect(pathsOf(await search(words, scope)).sort()).toEqual(expected)
  })
})

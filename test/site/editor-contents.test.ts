import { describe, expect, test } from 'vitest'
import { outline, page } from './editor-site.ts'

const list = (...paths) => `<ul>${paths.map((path) => `<li><a href="${path}">${path}x</a>`).join('')}</ul>`
const guides = (...names) => Object.fromEntries(names.map((name) => [`/${name}.html`, page(name)]))

describe('tables of contents in the text stand in for menus', () => {
  test('the labels of the home page become sections, with release notes last', () => {
    const body = `<h2>Release notes</h2>${list('new.html')}<h2>Use</h2>${list('z.html', 'a.html')}<h2>Care</h2>${list('m.html')}`
    expect(outline({ '/': page('Kiln', { body }), ...guides('a', 'm', 'new', 'z') })).toEqual([
      '/',
      '/z.html Use',
      '/a.html Use',
      '/m.html Care',
      '/new.html Release notes',
    ])
  })

  test('what the home page points to leads, and each chapter is a section', () => {
    const site = {
      '/': page('Kiln', { body: '<p>To begin with, read <a href="start.html">this</a>.</p>' }),
      '/chapters.html': page('Chapters', { body: list('heat.html', 'z.html', 'a.html', 'cool.html') }),
      '/heat.html': page('Heat', { body: list('z.html', 'a.html') }),
      '/cool.html': page('Cool', { body: `${list('m.html', 'n.html')}<h2>See also</h2>${list('b.html')}` }),
      ...guides('a', 'b', 'm', 'n', 'start', 'z'),
    }
    expect(outline(site)).toEqual([
      ...['/', '/chapters.html', '/start.html'],
      ...['/heat.html Heat', '/z.html Heat', '/a.html Heat'],
      ...['/cool.html Cool', '/m.html Cool', '/n.html Cool', '/b.html'],
    ])
  })

  test('a package heads the classes of its own folder', () => {
    const summary = (name, ...paths) => page(name, { heading: `Package ${name}`, body: list(...paths) })
    const site = {
      '/': page('Kiln', { body: list('b/package-summary.html', 'a/package-summary.html') }),
      '/a/package-summary.html': summary('kiln.a', 'A.html'),
      '/a/A.html': page('A', { heading: 'Class A' }),
      '/b/package-summary.html': summary('kiln.b', '../a/A.html', 'B.html'),
      '/b/B.html': page('B', { heading: 'Interface B' }),
    }
    expect(outline(site).slice(1)).toEqual([
      ...['/b/package-summary.html kiln.b', '/b/B.html kiln.b'],
      ...['/a/package-summary.html kiln.a', '/a/A.html kiln.a'],
    ])
  })
})

import adapter from '@sveltejs/adapter-node'

export default { kit: { adapter: adapter({ precompress: false }), paths: { base: '/shop' } } }

export default { postamble: (path) => `Read at ${path}` }

// CommonJS, because `require` alone can load a module both at once and only where it is installed.
try {
  module.exports = require('next/server').NextResponse
} catch {
  module.exports = Response
}

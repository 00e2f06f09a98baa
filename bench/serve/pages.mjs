const SECTION = `<h2>Options</h2><p>Each <code>option</code> has a <a href="/defaults">default</a> that <em>most</em> sites keep.</p>
<pre><code class="language-js"><span class="token keyword">const</span> size = <span class="token number">16</span></code></pre>
<table><tr><th>Name</th><th>Meaning</th></tr><tr><td><code>size</code></td><td>How many to keep at once</td></tr></table>\n`

/** A documentation page of about that many bytes. */
export const pageOf = (bytes) =>
  `<!doctype html><title>Page</title><nav><a href="/">Home</a></nav><main><h1>Page</h1>${SECTION.repeat(Math.ceil(bytes / SECTION.length))}</main>`

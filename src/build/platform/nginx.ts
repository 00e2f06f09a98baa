import { indexLinkOf } from '../../serve/negotiate/discovery.ts'
import type { AgentlaneOptions } from '../../serve/options/options.ts'
import { pathMatcher } from '../../site/path-patterns.ts'
import { clientMaps, policyMaps } from './nginx-maps.ts'
import type { PlatformPlan } from './plan.ts'
import type { Project } from './project.ts'

const FOLDER = 'agentlane-nginx'

const http = (options: AgentlaneOptions): string => `# Include this in the http block, after mime.types.
types { "text/markdown; charset=utf-8" md; }

${clientMaps(options)}
# The internal location that sends a .md file. Some agents refuse text/markdown: unless they name that type, they get
# the same text as text/plain.
map $agentlane_negotiated:$agentlane_agent:$agentlane_markdown_q:$uri $agentlane_location {
  volatile;
  "~^\\d:plain::.*\\.md$" plain;
  "~^1:.*\\.md$" negotiated;
}

# The path without .md, and with "index" after a last slash; then also without .html.
map $uri $agentlane_page {
  volatile;
  "~^(?<agentlane_folder>.*/)$" \${agentlane_folder}index;
  "~^(?<agentlane_path>.*?)(?:\\.md)?$" $agentlane_path;
}
map $agentlane_page $agentlane_stem {
  volatile;
  "~^(?<agentlane_name>.*?)(?:\\.html?)?$" $agentlane_name;
}
# /a for /a/index.md.
map $uri $agentlane_parent {
  volatile;
  "~^(?<agentlane_above>.+)/index(?:\\.html)?\\.md$" $agentlane_above;
  default $agentlane_stem;
}

# The link to a page's Markdown, from the path as the client wrote it.
map $request_uri $agentlane_alternate {
  "~^(?<agentlane_link_folder>/(?:[^/?<>\\x5c]+/)*)(?:\\?|$)" '<\${agentlane_link_folder}index.md>; rel="alternate"; type="text/markdown"';
  "~^(?<agentlane_link_path>(?:/[^/?<>\\x5c]+)+)(?:\\?|$)" '<$agentlane_link_path.md>; rel="alternate"; type="text/markdown"';
}
`

const REFUSE = `if ($agentlane_refused) {
  set $agentlane_cache "private, no-store";
  return 403;
}
`

/** nginx has no escape for a dollar sign, which no Content-Signal needs. */
const quoted = (text: string): string => JSON.stringify(text.replaceAll('$', ''))

const headers = ({ contentSignal }: AgentlaneOptions): string[] => [
  'add_header Vary $agentlane_vary;',
  'add_header Cache-Control $agentlane_cache always;',
  'add_header X-Content-Type-Options $agentlane_sniffing;',
  ...(contentSignal ? [`add_header Content-Signal ${quoted(contentSignal)};`] : []),
]

function server({ options, rootPath }: PlatformPlan, blocks: boolean): string {
  // nginx would read a quote as the end of the string, and a dollar sign as the start of a variable.
  const basePath = rootPath.replaceAll("'", '%27').replaceAll('$', '%24')
  const indexLink = indexLinkOf({ basePath, isExcluded: pathMatcher(options.excludePaths ?? []) })
  const addIndexLink = indexLink
    ? `if ($agentlane_link) { set $agentlane_link '$agentlane_link, ${indexLink}'; }\n`
    : ''
  const { sharedCache } = options
  const vary = '"Accept, User-Agent, Sec-Fetch-Dest, Sec-Fetch-Mode"'
  return `# Include this at the start of the server block, which must have the root directive.

# Find the page's Markdown file. A folder's page uses the file inside the folder, which the folder's password guards.
set $agentlane_file "";
if (-f $document_root$agentlane_parent.md) { set $agentlane_file $agentlane_parent.md; }
if (-f $document_root$agentlane_stem.md) { set $agentlane_file $agentlane_stem.md; }
if (-f $document_root$agentlane_page.md) { set $agentlane_file $agentlane_page.md; }
set $agentlane_sibling $agentlane_file;
if (-f $document_root$agentlane_stem/index.md) { set $agentlane_file $agentlane_stem/index.md; }
if (-f $document_root$agentlane_stem.html) { set $agentlane_file $agentlane_sibling; }
if (-f $document_root$uri.html.md) { set $agentlane_file $uri.html.md; }

set $agentlane_case $agentlane_wants:$agentlane_file;
if ($uri ~ \\.md$) { set $agentlane_case url:$agentlane_file; }
set $agentlane_from "";
if ($agentlane_case ~ ^(?:1|url):/) { set $agentlane_from $uri; }
if ($agentlane_file = $uri) { set $agentlane_from ""; }
set $agentlane_negotiated 0;
if ($agentlane_case ~ ^1:/) { set $agentlane_negotiated 1; }

set $agentlane_vary "";
set $agentlane_link "";
set $agentlane_cache "";
set $agentlane_sniffing "";
if ($agentlane_case ~ ^0:/) {
  set $agentlane_vary ${sharedCache ? vary : 'Accept'};
  set $agentlane_link $agentlane_alternate;
}
${addIndexLink}if ($agentlane_case ~ ^(?:1|url):/) {
  set $agentlane_vary ${vary};
  set $agentlane_sniffing nosniff;
}
${sharedCache ? '' : 'if ($agentlane_case ~ ^1:/) { set $agentlane_cache private; }\n'}${blocks ? REFUSE : ''}
# nginx sends no header that is empty.
add_header Link $agentlane_link;
${headers(options).join('\n')}
`
}

function location(options: AgentlaneOptions): string {
  const settings = [...(options.sharedCache ? [] : ['expires off;']), ...headers(options)].join('\n  ')
  const internal = (name: string, type: string): string => `location ~ ^(?<agentlane_${name}_file>.+\\.md)\\.${name}$ {
  internal;
  types { }
  default_type "${type}; charset=utf-8";
  ${settings}
  try_files $agentlane_${name}_file =404;
}`
  // An `if` that matches and does not leave the location would turn off the location's own try_files.
  return `# Include this in each location that serves the site's pages.
if ($agentlane_from = $uri) { rewrite ^ $agentlane_file last; }
if ($agentlane_location) { rewrite ^ $uri.$agentlane_location last; }
location ~ /llms(?:-\\w+)?\\.txt$ { charset utf-8; }

# These have their own headers, so that the site's "Cache-Control: public" lets no cache give Markdown to people.
${internal('negotiated', 'text/markdown')}
${internal('plain', 'text/plain')}
`
}

const ADVICE = `Copy ${FOLDER}/ beside nginx.conf, and add the three includes:
  http {
    include ${FOLDER}/http.conf;
    server {
      include ${FOLDER}/server.conf;
      root <the site's folder>;
      location / { include ${FOLDER}/location.conf; }
    }
  }
  server.conf has add_header, so the server block inherits none from the http block: repeat those there.`

/** Three files to include. Only the locations that include the last are changed, so the user's others keep working. */
export function writeNginx(project: Project, plan: PlatformPlan): void {
  const { options } = plan
  const policy = policyMaps(plan)
  if (!project.find(FOLDER)) project.notes.push(ADVICE)
  project.generate(`${FOLDER}/http.conf`, policy ? `${http(options)}\n${policy}` : http(options), '#')
  project.generate(`${FOLDER}/server.conf`, server(plan, policy !== undefined), '#')
  project.generate(`${FOLDER}/location.conf`, location(options), '#')
}

export const PAGES = ['guide.html', 'staff/index.html', 'staff/open/a.html', 'staff/plan.html']
export const LOGIN = 'AuthType Basic\nAuthName "Staff"\nAuthUserFile /dev/null\nRequire valid-user\n'
export const STAFF = PAGES.slice(1)

/** What is set, the files that set it, and the pages that Apache 2.4 then refuses a stranger. */
export const HTACCESS_CASES = [
  ['a login', { 'staff/.htaccess': LOGIN }, STAFF],
  ['a login for the whole site', { '.htaccess': LOGIN }, PAGES],
  ['a Windows file', { 'staff/.htaccess': LOGIN.toUpperCase().replaceAll('\n', '\r\n\r\n') }, STAFF],
  ['a continued line', { 'staff/.htaccess': 'Require \\\n  all denied' }, STAFF],
  ['a network', { 'staff/.htaccess': 'Require ip 10.0.0.0/8' }, STAFF],
  ['the directives of Apache 2.2', { 'staff/.htaccess': 'Order deny,allow\nDeny from all\nAllow from 10.1' }, STAFF],
  ['an order that denies by default', { 'staff/.htaccess': 'Order allow,deny\nAllow from 10.1' }, STAFF],
  ['a module check', { 'staff/.htaccess': `<IfModule mod_authz_core.c>\n${LOGIN}</IfModule>` }, STAFF],
  ['a limit on GET', { 'staff/.htaccess': `<Limit GET POST>\n${LOGIN}</Limit>` }, STAFF],
  ['one file', { '.htaccess': `<Files "plan.html">\n${LOGIN}</Files>` }, ['staff/plan.html']],
  ['a wildcard', { '.htaccess': '<Files p*.htm?>\nDeny from all\n</Files>' }, ['staff/plan.html']],
  ['an expression', { '.htaccess': `<FilesMatch "(?i)^(PLAN|a)\\.">\n${LOGIN}</FilesMatch>` }, STAFF.slice(1)],
  ['a condition on the URL', { '.htaccess': `<If "%{REQUEST_URI} =~ m#^/staff/#">\n${LOGIN}</If>` }, STAFF],
  [
    'a folder that is opened again',
    { 'staff/.htaccess': LOGIN, 'staff/open/.htaccess': 'Require all granted' },
    ['staff/index.html', 'staff/plan.html'],
  ],
  [
    'a folder that is opened again in the old way',
    { 'staff/.htaccess': LOGIN, 'staff/open/.htaccess': 'Satisfy any\nAllow from all' },
    ['staff/index.html', 'staff/plan.html'],
  ],
  ['Allow beside a login', { 'staff/.htaccess': LOGIN, 'staff/open/.htaccess': 'Allow from all' }, STAFF],
  ['one open file', { '.htaccess': `${LOGIN}<Files guide.html>\nRequire all granted\n</Files>` }, STAFF],
  ['a comment', { '.htaccess': '# Require valid-user\nDirectoryIndex index.html' }, []],
  ['a limit on writing', { '.htaccess': `<LimitExcept GET HEAD>\n${LOGIN}</LimitExcept>` }, []],
  ['files that are no pages', { '.htaccess': '<FilesMatch "\\.(md|log)$">\nRequire all denied\n</FilesMatch>' }, []],
  ['one banned address', { '.htaccess': '<RequireAll>\nRequire all granted\nRequire not ip 10.1\n</RequireAll>' }, []],
  ['one banned address in the old way', { '.htaccess': 'Order allow,deny\nAllow from all\nDeny from 10.1' }, []],
]

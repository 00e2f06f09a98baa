/** The paths that are left alone unless `excludePaths` says otherwise. */
export const DEFAULT_EXCLUDE_PATHS: string[] = ['/api/*', '/trpc/*', '/_next/*', '/monitoring*']

/**
 * The defaults as they are matched. They exclude what is below `/api/`, but not `/api`, which is often a reference
 * page.
 */
export const DEFAULT_EXCLUDE_PATTERNS: readonly string[] = DEFAULT_EXCLUDE_PATHS.map((pattern) => `${pattern}$`)

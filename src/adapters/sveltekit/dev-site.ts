/**
 * In `vite dev` the Vite plugin and the hook share one process, so the plugin passes `paths.base` through this object.
 */
export const devSite = { basePath: '' }

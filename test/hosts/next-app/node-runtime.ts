export const config = { runtime: 'nodejs' }

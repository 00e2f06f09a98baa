export { createGeoHandler } from './geo-handler.ts'
export type { LlmsTxtConfig, LlmsTxtEntry } from './llms-config.ts'
export { createLlmsFullTxtHandler, createLlmsTxtHandler } from './llms-handlers.ts'
export type { GeoConfig } from './types.ts'

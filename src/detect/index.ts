export type { DetectionMethod, DetectionOptions, DetectionResult, RequestAgent } from './agent.ts'
export { getRequestAgent, isAIAgent } from './agent.ts'
export { type AgentPurpose, BOT_USER_AGENTS } from './catalog/index.ts'
export type { MinimalRequest, RequestLike } from './headers.ts'
export type {
  LlmSignal,
  LlmSignalAcceptHeader,
  LlmSignalMdSuffix,
  LlmSignalOptions,
  LlmSignalUserAgent,
} from './signal.ts'
export { detectLlmSignal, isLlmRequest } from './signal.ts'

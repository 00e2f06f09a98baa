export { type AgentProperties, agentProperties, withAgentParams, withAgentUserAgent } from './attribution.ts'
export { type DrivingAgent, type DrivingAgentOptions, getDrivingAgent } from './driving-agent.ts'
export { CANONICAL_AGENT_NAMES, type CanonicalAgentName } from './names.ts'

import { AI_ROBOTS, type CatalogRow, CRAWLER_LIST, TRAFFIC_CLASSIFIER } from './row.ts'

/** Agents that drive a browser. */
export const BROWSERS: readonly CatalogRow[] = [
  {
    name: 'chatgpt',
    operator: 'OpenAI',
    tokens: ['ChatGPT Agent'],
    signers: ['chatgpt.com'],
    refusesMarkdownType: true,
    source: AI_ROBOTS,
  },
  {
    name: 'google-agent',
    operator: 'Google',
    tokens: ['Google-Agent', 'GoogleAgent-Mariner', 'GoogleAgent-Chrome'],
    signers: ['agent.bot.goog'],
    source: AI_ROBOTS,
  },
  { name: 'amazon-buy-for-me', operator: 'Amazon', tokens: ['AmazonBuyForMe'], source: AI_ROBOTS },
  { name: 'nova-act', operator: 'Amazon', tokens: ['NovaAct'], source: AI_ROBOTS },
  { name: 'manus', operator: 'Butterfly Effect', tokens: ['Manus-User'], signers: ['api.manus.im'], source: AI_ROBOTS },
  { name: 'twin', operator: 'Twin', tokens: ['TwinAgent'], source: AI_ROBOTS },
  { name: 'agent-browser', operator: 'Vercel', brands: ['agent-browser'], source: TRAFFIC_CLASSIFIER },
  { name: 'agentcore-browser', operator: 'Amazon', tokens: ['Amazon-Bedrock-AgentCore-Browser'], source: CRAWLER_LIST },
  { name: 'lightpanda', tokens: ['Lightpanda'], source: AI_ROBOTS },
]

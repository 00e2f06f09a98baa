import { AI_ROBOTS, type CatalogRow } from './row.ts'

/** Agents that drive a browser. */
export const BROWSERS: readonly CatalogRow[] = [
  {
    name: 'google-agent',
    operator: 'Google',
    tokens: ['Google-Agent', 'GoogleAgent-Mariner'],
    signers: ['agent.bot.goog'],
    source: AI_ROBOTS,
  },
  { name: 'amazon-buy-for-me', operator: 'Amazon', tokens: ['AmazonBuyForMe'], source: AI_ROBOTS },
  { name: 'nova-act', operator: 'Amazon', tokens: ['NovaAct'], source: AI_ROBOTS },
  { name: 'manus', operator: 'Butterfly Effect', tokens: ['Manus-User'], source: AI_ROBOTS },
  { name: 'twin', operator: 'Twin', tokens: ['TwinAgent'], source: AI_ROBOTS },
  { name: 'lightpanda', tokens: ['Lightpanda'], source: AI_ROBOTS },
]

import { ANDROID, CHROME, IPHONE } from './samples.ts'

const phone = (model) => ANDROID.replace('; K', `; ${model}`)
const editor = (product) => CHROME.replace('Chrome/141.0.0.0', `${product} Chrome/141.0.0.0 Electron/39.2.0`)

/** People's User-Agents, most with a bot word or an AI brand in them. They are model-labelled, not captured. */
export const PEOPLE = [
  CHROME,
  ANDROID,
  `${IPHONE} Safari/604.1`,
  `${CHROME} Edg/141.0.0.0`,
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:144.0) Gecko/20100101 Firefox/144.0',
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.1 Safari/605.1.15',
  'Lynx/2.9.2 libwww-FM/2.14 SSL-MM/1.4.1',

  // Phones and other devices
  phone('CUBOT KINGKONG 9'),
  phone('Gemini PDA Build/O11019'),
  phone('Spider X2'),
  phone('Agent 7 +5G'),
  phone('Robot Pad; wv'),
  'Dalvik/2.1.0 (Linux; U; Android 8.1.0; Gemini Build/O11019)',
  'Mozilla/5.0 (Mobile; Searchlight_F90; rv:48.0) Gecko/48.0 Firefox/48.0 KAIOS/2.5',
  'Mozilla/5.0 (SMART-TV; Linux; Tizen 8.0) AppleWebKit/537.36 (KHTML, like Gecko) FetchTV/3.1 Safari/537.36',
  'Roku/DVP-14.0 (SearchChannel)',

  // In-app browsers
  `${IPHONE} ChatGPT/1.2026.180`,
  `${IPHONE} Perplexity/2.260101.0`,
  `${IPHONE} NAVER(inapp; search; 2100; 12.9.0; 16PRO)`,
  `${IPHONE} Tweetbot/7.3`,
  `${IPHONE} Fetch Rewards/3.90`,
  `${phone('X70; wv')} Instagram 350.0.0.1 Android (33/13; 480dpi; 1080x2400; CUBOT; X70; mt6789; en_GB)`,
  `${phone('P80; wv')} [FB_IAB/FB4A;FBAV/490.0.0.1;FBMF/CUBOT;]`,
  `${ANDROID} (Ecosia android@141.0.0.0)`,
  `${ANDROID} TravelAgent/5.2`,
  'Spider%20Solitaire/8 CFNetwork/3826.500.131 Darwin/24.5.0',

  // Editors and desktop apps
  editor('Cursor/3.1.0'),
  editor('Code/1.110.0'),
  editor('Windsurf/1.13.0'),
  editor('Kiro/0.8.0'),
  editor('Trae/1.4.0'),
  editor('Claude/1.1.0'),
  editor('Codex/26.1.0'),
  editor('OpenCode/1.2.0'),
  editor('AgentStudio/2.0.0'),
  `${CHROME} Perplexity/141.0`,

  // Toolbars, odd browsers and pasted header names
  'Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0; SearchToolbar 1.2; Crawler Bar)',
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) BriskBard/3.1',
  `${CHROME} QuickSearch/2.0`,
  `User-Agent: ${CHROME}`,
]

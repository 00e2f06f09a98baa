/** How an agent's fetch tool treats a response, where that differs from reading whatever text it is given. */
export type FetchTool = {
  /** It runs every body through an HTML parser, which would lose Markdown's line breaks and all in `<` and `>`. */
  parsesAllAsHtml?: true
  /** It is a browser that sends no Fetch Metadata, and its user expects HTML. */
  isBrowser?: true
  /** It tells the model only the status of a 404, so suggestions in the body are never read. */
  discardsErrorBody?: true
}

/**
 * The tools, keyed by the catalog token that each sends, since one agent can have several tools. Each row was read from
 * the source file named above it. A tool that rejects `text/markdown` has `refusesMarkdownType` in its catalog row.
 */
export const FETCH_TOOLS: Readonly<Record<string, FetchTool>> = {
  // Aider-AI/aider, aider/scrape.py
  Aider: { discardsErrorBody: true },
  // charmbracelet/crush, internal/agent/tools/fetch.go
  crush: { discardsErrorBody: true },
  // block/goose, the `web_scrape` tool
  goose: { discardsErrorBody: true },
  // google-gemini/gemini-cli, packages/core/src/tools/web-fetch.ts
  'Google-Gemini-CLI': { discardsErrorBody: true },
  // aws/amazon-q-developer-cli, crates/chat-cli/src/cli/chat/tools/web_fetch.rs
  'Kiro-CLI': { parsesAllAsHtml: true, discardsErrorBody: true },
  // lightpanda-io/browser, src/browser/Mime.zig
  Lightpanda: { isBrowser: true },
  // modelcontextprotocol/servers, src/fetch/src/mcp_server_fetch/server.py
  ModelContextProtocol: { discardsErrorBody: true },
  // anomalyco/opencode, packages/opencode/src/tool/webfetch.ts
  opencode: { discardsErrorBody: true },
  // QwenLM/qwen-code, packages/core/src/tools/web-fetch.ts
  QwenCode: { discardsErrorBody: true },
}

/** Matches an inline link or image. The groups are its text, and its target with any title. */
export const LINK = /!?\[((?:\\.|[^[\]\\]|\[[^[\]]*\])*)\]\(((?:\\.|[^()\\]|\([^()]*\))*)\)/g

import { openAgentTemplates } from './audience.ts'
import { TreeBuilder } from './builder.ts'
import { attachShadowRoots } from './shadow.ts'
import { openStreamedTemplate, placeStreamedContent } from './streamed.ts'
import { Tokenizer } from './tokenizer.ts'
import { Tree } from './tree.ts'

/** Parses any string as HTML, in linear time. */
export function parse(html: string): Tree {
  // Byte order marks also turn up where files were included. Unlike `replaceAll`, `split` gives a page that was
  // concatenated, as a template's is, as one flat string, which is faster to read.
  const tree = new Tree(html.split('\ufeff').join(''))
  const builder = new TreeBuilder(tree)
  new Tokenizer(tree, builder).run()
  builder.finish()
  if (builder.hasTemplates) {
    placeStreamedContent(tree)
    attachShadowRoots(tree)
    openStreamedTemplate(tree)
    openAgentTemplates(tree)
  }
  return tree
}

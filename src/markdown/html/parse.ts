import { openAgentTemplates } from './audience.ts'
import { TreeBuilder } from './builder.ts'
import { attachShadowRoots } from './shadow.ts'
import { openStreamedTemplate, placeStreamedContent } from './streamed.ts'
import { Tokenizer } from './tokenizer.ts'
import { Tree } from './tree.ts'

/** Parses any string as HTML, in linear time. */
export function parse(html: string): Tree {
  // Byte order marks also turn up where files were included.
  const tree = new Tree(html.replaceAll('\ufeff', ''))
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

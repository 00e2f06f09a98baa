// The attributes by which an author gives text to one audience only.
import { AGENTS_ONLY_ATTRIBUTE, IGNORE_ATTRIBUTES, NAMES } from './names.ts'
import type { Node, Tree } from './tree.ts'

const IS_IGNORE_ATTRIBUTE = NAMES.map((name) => IGNORE_ATTRIBUTES.includes(name))

export function isIgnored(tree: Tree, node: Node): boolean {
  if (!tree.isElement(node)) return false
  for (let index = tree.from(node), to = tree.to(node); index < to; index++)
    if (IS_IGNORE_ATTRIBUTE[tree.attributeName(index)]) return true
  return false
}

/** Turns each `<template>` for agents into an ordinary element, so that its content counts as part of the page. */
export function openAgentTemplates(tree: Tree): void {
  for (let node = 1; node < tree.size; node++) {
    if (tree.name(node) === 'template' && tree.hasAttribute(node, AGENTS_ONLY_ATTRIBUTE)) openTemplate(tree, node)
  }
}

function openTemplate(tree: Tree, template: Node): void {
  tree.setType(template, tree.otherType('agentlane-only'))
  // A list numbers only its own children, so items become children of the list.
  if (['ul', 'ol', 'dl'].includes(tree.name(tree.parent(template)))) tree.unwrap(template)
}

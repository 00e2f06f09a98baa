import type { Handle } from '@sveltejs/kit'
import { sequence } from '@sveltejs/kit/hooks'
import { sveltekit } from '@sveltejs/kit/vite'
import { agentlane } from 'agentlane/sveltekit'
import { agentlane as plugin } from 'agentlane/vite'
import { defineConfig } from 'vite'

export const alone: Handle = agentlane()
export const handle: Handle = sequence(agentlane({ select: 'main' }), alone)
defineConfig({ plugins: [sveltekit(), plugin()] })
// @ts-expect-error: there is no such option
agentlane({ selects: 'main' })

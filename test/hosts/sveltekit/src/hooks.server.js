import { sequence } from '@sveltejs/kit/hooks'
import { agentlane } from 'agentlane/sveltekit'
import { login } from './login.js'

export const handle = sequence(agentlane(), login)

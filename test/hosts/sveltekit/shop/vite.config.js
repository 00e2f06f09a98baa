import { sveltekit } from '@sveltejs/kit/vite'
import { agentlane } from 'agentlane/vite'

export default { plugins: [sveltekit(), agentlane({ site: { baseUrl: 'https://shop.example' } })] }

// Preloaded into a command, so that its use of threads does not depend on the machine.
import { syncBuiltinESMExports } from 'node:module'
import os from 'node:os'

os.availableParallelism = () => Number(process.env.CORES)
syncBuiltinESMExports()
process.on('worker', () => process.stderr.write('thread started\n'))

import type { EngineInterface, On } from 'claude-code'
import { setup } from './setup'

let works: Promise<boolean> | undefined

/** Every command fails under a prefix that cannot run. The sandbox may hide it, and the user may have their own. */
async function isUsable($: EngineInterface): Promise<boolean> {
  const sandbox = (await $.settings.read({ key: 'sandbox' })) as { enabled?: boolean } | undefined
  const present = (await $.env.get('CLAUDE_CODE_SHELL_PREFIX')) || setup.shellPrefix
  if (sandbox?.enabled || present !== setup.shellPrefix || !(await $.fs.exists(present))) return false
  works ??= $.process.run([present, 'echo works']).then(({ stdout }) => stdout === 'works\n', () => false)
  return works
}

/** Sets the shell prefix only while Bash runs, so that nothing is left behind when the script or this mod goes. */
export function prefix(on: On): void {
  let running = 0
  if (setup.shellPrefix) on('tool.run', { tool: 'Bash' }, async ($, e, next) => {
    if (!(await isUsable($))) return next(e)
    running++
    try {
      await $.env.set('CLAUDE_CODE_SHELL_PREFIX', setup.shellPrefix)
      return await next(e)
    } finally {
      if (--running === 0) await $.env.set('CLAUDE_CODE_SHELL_PREFIX', undefined)
    }
  })
}

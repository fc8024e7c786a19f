import type { On } from 'claude-code'
import { call } from './call'
import { setup } from './setup'

const unanswered = 'The hookctl program did not answer. Run `hookctl doctor` in a terminal.'

export function command(on: On): void {
  on('session.start', async ($, e, next) => {
    const description = 'Show what hookctl saved in this conversation, or turn it on or off'
    await $.command.register({ name: 'hookctl', description, argumentHint: '[on|off|last N]', immediate: true })
    return next(e)
  })
  on('command.run', { command: 'hookctl' }, async ($, e) => {
    // A summary is worked out on this machine, with no request.
    const { context } = await $.session.usage({ breakdown: 'summary' })
    const [program, ...folders] = setup.hookctl
    const reply = await call<{ text: string }>($, [program!, 'slash', ...folders], { args: e.args, context })
    return { text: reply?.text ?? unanswered, isTextDisplayOnly: true }
  })
}

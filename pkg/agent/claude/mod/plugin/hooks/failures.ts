import type { ApiContentBlock, On } from 'claude-code'
import { call } from './call'
import { setup } from './setup'

/** Only the classic event tells the command, and only session.append can replace the text. */
export function failures(on: On): void {
  const filtered = new Map<string, { error: string; text: string }>()

  on('classic.PostToolUseFailure', { tool_name: ['Bash', 'PowerShell'] }, async ($, e, next) => {
    // posttool never changes fewer than 200 bytes, so it is not started for them.
    const isShort = new TextEncoder().encode(e.error).length < 200
    const reply = isShort ? undefined : await call<{ text: string }>($, [...setup.posttool, '--route', 'mod'], e)
    if (reply) filtered.set(e.tool_use_id, { error: e.error, text: reply.text })
    return next(e)
  })

  function replaced(block: ApiContentBlock): ApiContentBlock {
    const id = String(block.tool_use_id)
    const found = filtered.get(id)
    if (!found || typeof block.content !== 'string') return block
    filtered.delete(id)
    return { ...block, content: block.content.replace(found.error, () => found.text) }
  }

  on('session.append', { door: 'tool-result' }, ($, e, next) =>
    next(filtered.size ? { ...e, message: { ...e.message, content: e.message.content.map(replaced) } } : e))
}

import type { EngineInterface, On, SessionMessage } from 'claude-code'
import { call } from './call'
import { setup } from './setup'

/** A row is the index of one of the client's own messages, or a message to build. */
type Reply = { rows?: { own?: number; built?: SessionMessage }[]; skip?: string; notice?: string }

/** Both views of a conversation: the rows that we may hand back, and the request, which shows all that they carry. */
export async function views($: EngineInterface, messages: readonly SessionMessage[], agentId?: string): Promise<object> {
  const rows = messages.map(({ role, text, toolResults }) => role === 'assistant' ? { role } : {
    role, text, results: toolResults?.map(result => ({ id: result.tool_use_id, length: result.text.trim().length })),
  })
  return { hook_event_name: 'ModCompact', agent_id: agentId, rows, request: await $.session.messages({ as: 'api', agentId }) }
}

const isEarly = (instructions = ''): boolean => instructions.startsWith('(hookctl: ')
const leftAlone = { skip: 'hookctl left the conversation as it is' }
let dueNotice: string | undefined

export function compaction(on: On): void {
  on('session.compact', async ($, e, next) => {
    const { trigger, instructions } = e, early = isEarly(instructions)
    const event = { ...(await views($, e.messages, e.agentId)), trigger, instructions, early }
    const { rows, skip, notice } = (await call<Reply>($, setup.precompact, event)) ?? {}
    if (rows) {
      dueNotice = notice
      return { messages: rows.map(({ own, built }) => built ?? e.messages[own!]!) }
    }
    if (notice) $.ui.log(notice)
    return skip ? { skip } : early ? leftAlone : next(e)
  }).catch((_$, e, next) => (isEarly(e.instructions) ? leftAlone : next(e)))
  // The client draws the kept messages again, so a line logged before that would scroll away.
  on('classic.PostCompact', ($, e, next) => {
    const notice = dueNotice
    if (notice) $.clock.after(200, () => $.ui.log(notice))
    dueNotice = undefined
    return next(e)
  })
}

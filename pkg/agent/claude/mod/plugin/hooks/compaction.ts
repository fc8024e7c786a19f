import type { EngineInterface, On, SessionMessage } from 'claude-code'
import { call } from './call'
import { setup } from './setup'

/** A number stands for the client's own message at that index. */
type Reply = { messages?: (number | SessionMessage)[]; notice?: string; tokensBefore?: number; tokensAfter?: number }
type Compaction = { trigger: string; instructions?: string; agentId?: string; messages: readonly SessionMessage[] }

export async function ask($: EngineInterface, e: Compaction): Promise<Reply | undefined> {
  return call<Reply>($, setup.precompact, {
    hook_event_name: 'ModCompact', trigger: e.trigger, instructions: e.instructions, agent_id: e.agentId,
    // The tools' structured records are three quarters of the event, and the model reads none of them.
    rows: e.messages.map(m => ({
      role: m.role, text: m.text, calls: m.toolUses.map(use => use.tool_use_id),
      results: m.toolResults?.map(r => ({ id: r.tool_use_id, text: r.text, failed: r.isError })),
    })),
    // Only this form shows images, thinking, skills and what the user typed in mid-turn.
    request: await $.session.messages({ as: 'api', agentId: e.agentId }),
  })
}

export function compaction(on: On): void {
  on('session.compact', async ($, e, next) => {
    const { messages, notice, ...sizes } = (await ask($, e)) ?? {}
    if (notice) $.ui.log(notice)
    if (!messages) return next(e)
    return { ...sizes, messages: messages.map(m => (typeof m === 'number' ? e.messages[m]! : m)) }
  })
}

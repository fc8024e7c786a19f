import type { EngineInterface, On } from 'claude-code'
import { call } from './call'
import { views } from './compaction'
import { setup } from './setup'

type Advice = { go?: boolean; why?: string; wait_ms?: number }
/** The pause since the last turn. Only a resumed conversation needs the sizes, until its first reply. */
type Pause = { since: number; tokens?: number; isWarm?: boolean }
let current: Pause | undefined
let interactive = false

/** Timers stop while the computer sleeps, so a long wait looks at the clock now and then. */
function askAt($: EngineInterface, pause: Pause, due: number): void {
  $.clock.after(Math.max(0, Math.min(due - Date.now(), 5000)), () => {
    if (pause === current) return Date.now() < due ? askAt($, pause, due) : ask($, pause)
  })
}

async function advice($: EngineInterface, pause: Pause): Promise<Advice & { tokens?: number }> {
  const [{ context, promptCache }, { state }, box] = await Promise.all([$.session.usage(), $.session.info(), $.prompt.read()])
  const tokens = context.tokens ?? pause.tokens
  const expiresAt = promptCache?.expiresAt ?? (pause.isWarm ? pause.since + 3_600_000 : 0)
  const event = {
    hook_event_name: 'ModPause', tokens, status: state?.status, typing: box.text !== '', interactive,
    idle_ms: Date.now() - pause.since, cache_left_ms: expiresAt - Date.now(),
  }
  return { tokens, ...(await call<Advice>($, setup.precompact, event)) }
}

async function ask($: EngineInterface, pause: Pause): Promise<void> {
  let next = await advice($, pause)
  if (next.go) {
    const rehearsal = { ...(await views($, await $.session.messages())), tokens: next.tokens, early: true, rehearsal: true }
    // The person may have come back meanwhile, so ask once more.
    next = (await call<Advice>($, setup.precompact, rehearsal))?.go ? await advice($, pause) : {}
  }
  if (next.wait_ms) askAt($, pause, Date.now() + next.wait_ms)
  // From a timer, $.session.compact() would skip our handler and pay for a summary.
  if (next.go && pause === current) await $.command.run({ command: 'compact', args: next.why })
}

function begin($: EngineInterface, pause: Pause): void {
  askAt($, (current = pause), 0)
}

export function early(on: On): void {
  on('session.start', { isInteractive: true }, ($, e, next) => {
    interactive = true
    if (current) begin($, { ...current })
    return next(e)
  })
  on('classic.SessionStart', ($, e, next) => {
    const idle = e.seconds_since_last_response
    current = idle === undefined ? undefined
      : { since: Date.now() - idle * 1000, tokens: e.context_tokens, isWarm: !e.prompt_cache_likely_expired }
    if (current) begin($, current)
    return next(e)
  })
  on('turn.complete', ($, e, next) => {
    if (e.agentId === undefined) begin($, { since: Date.now() })
    return next(e)
  })
}

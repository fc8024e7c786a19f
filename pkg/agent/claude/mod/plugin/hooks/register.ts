// hookctl's mod only carries events to its programs and their replies back. All judgement is theirs.
import type { Register } from 'claude-code'
import { command } from './command'
import { compaction } from './compaction'
import { early } from './early'
import { failures } from './failures'
import { prefix } from './prefix'

export const register: Register = on => {
  command(on)
  compaction(on)
  early(on)
  failures(on)
  prefix(on)
}

// Written by `hookctl install --agent opencode`, and removed by `hookctl uninstall`.
// It only carries a tool's result to posttool and the reply back. All judgement is that program's.
import { execFile } from 'node:child_process'
import type { Plugin } from '@opencode-ai/plugin'

type Reply = { output?: string }

const posttool: [string, ...string[]] = ['posttool']

/** Silence, a missing program and any other fault all give an empty reply. */
function call(event: object): Promise<Reply> {
  const [program, ...args] = posttool
  return new Promise<string>(resolve => {
    const options = { timeout: 20_000, maxBuffer: 64 << 20, windowsHide: true }
    const child = execFile(program, args, options, (error, stdout) => resolve(error ? '' : stdout))
    child.stdin?.on('error', () => {}).end(JSON.stringify(event))
  }).then(stdout => JSON.parse(stdout) as Reply).catch(() => ({}))
}

export const Hookctl: Plugin = async ({ directory }) => ({
  'tool.execute.after': async ({ tool, sessionID, args }, result) => {
    // A read matters only if it is of a saved output, so others start no process.
    if (tool !== 'bash' && !(tool === 'read' && String(args?.filePath).includes('tool-output'))) return
    const { output } = await call({
      tool, sessionID, directory, dataHome: process.env.XDG_DATA_HOME, args,
      output: result.output, exit: result.metadata?.exit, outputPath: result.metadata?.outputPath,
    })
    if (typeof output === 'string') result.output = output
  },
})

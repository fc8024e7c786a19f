import type { EngineInterface } from 'claude-code'

/** Sends an event to one of our programs. Silence, a missing program and any fault all give undefined. */
export async function call<Reply>($: EngineInterface, argv: string[], event: object): Promise<Reply | undefined> {
  try {
    const [info, session_id, cwd] = await Promise.all([$.session.info(), $.session.id(), $.session.root()])
    const stdin = JSON.stringify({ session_id, transcript_path: info.transcriptPath, cwd, ...event })
    const { stdout } = await $.process.run(argv, { stdin, env: { CLAUDE_PROJECT_DIR: cwd } })
    return JSON.parse(stdout) as Reply
  } catch {
    return undefined
  }
}

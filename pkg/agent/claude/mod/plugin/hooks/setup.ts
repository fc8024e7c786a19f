// How to start each program. `hookctl install` fills this in.
export type Setup = { precompact: string[]; posttool: string[]; hookctl: string[]; shellPrefix: string }
export const setup: Setup = { precompact: ['precompact'], posttool: ['posttool'], hookctl: ['hookctl'], shellPrefix: '' }

package replay

import "hookctl/pkg/conversation"

// Prices are in hundredths of an uncached input token. Anthropic's list has these ratios for every model.
const (
	inputPrice          = 100
	cacheReadPrice      = 10
	cacheWritePrice     = 125
	longCacheWritePrice = 200
	outputPrice         = 500
)

// Cost is an amount in hundredths of an uncached input token.
type Cost int64

// Tokens is the number of uncached input tokens that cost as much.
func (c Cost) Tokens() int64 { return int64(c) / inputPrice }

func priceOf(u conversation.Usage) Cost {
	return inputPrice*Cost(u.Input) + cacheReadPrice*Cost(u.CacheRead) + cacheWritePrice*Cost(u.CacheWrite) +
		longCacheWritePrice*Cost(u.LongCacheWrite) + outputPrice*Cost(u.Output)
}

// contextOf is the size of the request that was billed so.
func contextOf(u conversation.Usage) int {
	return u.Input + u.CacheRead + u.CacheWrite + u.LongCacheWrite
}

// Bill sums up what conversations would have cost in one world.
type Bill struct {
	Requests int
	// Context adds up the sizes of all requests.
	Context int64
	Cost    Cost
	// Summaries are the client's compactions, and Compactions ours, of which some are Early.
	// A summary in a world with our compaction is a fallback.
	Summaries, Compactions, Early int
	// Reads are the requests that fetch what we took away. ReadCost is their part of the Cost.
	Reads    int
	ReadCost Cost
}

// Add puts another bill on top.
func (b *Bill) Add(other Bill) {
	b.Requests += other.Requests
	b.Context += other.Context
	b.Cost += other.Cost
	b.Summaries += other.Summaries
	b.Compactions += other.Compactions
	b.Early += other.Early
	b.Reads += other.Reads
	b.ReadCost += other.ReadCost
}

func billOf(u conversation.Usage) Bill {
	return Bill{Requests: 1, Context: int64(contextOf(u)), Cost: priceOf(u)}
}

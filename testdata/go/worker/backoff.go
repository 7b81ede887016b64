package worker

import "time"

const maxDelay = time.Minute

// backoff doubles the delay before each retry.
func backoff(attempt int) time.Duration {
	return min(time.Second<<attempt, maxDelay)
}

// Package worker carries out jobs.
package worker

import (
	"time"

	"example.com/jobs/queue"
)

// Run handles jobs for ever, and puts back those that fail.
func Run(from *queue.Queue, handle func(queue.Job) error) {
	for {
		job := from.Pop()
		if handle(job) != nil {
			job.Attempts++
			time.AfterFunc(backoff(job.Attempts), func() { from.Push(job) })
		}
	}
}

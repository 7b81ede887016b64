// Package queue holds jobs until a worker is free.
package queue

import "sync"

// A Queue hands out jobs first in, first out.
type Queue struct {
	mu   sync.Mutex
	jobs []Job
}

// Push puts a job at the back.
func (q *Queue) Push(job Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = append(q.jobs, job)
}

// Pop takes the job at the front.
func (q *Queue) Pop() Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	job := q.jobs[0]
	q.jobs = q.jobs[1:]
	return job
}

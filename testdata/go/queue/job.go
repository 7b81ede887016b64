package queue

// A Job is one piece of work.
type Job struct {
	Payload  string
	Attempts int
}

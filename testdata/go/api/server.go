// Package api accepts jobs over HTTP.
package api

import (
	"encoding/json"
	"net/http"

	"example.com/jobs/queue"
)

type pusher interface{ Push(queue.Job) }

// Handler serves POST /jobs.
func Handler(to pusher) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /jobs", func(w http.ResponseWriter, r *http.Request) {
		var job queue.Job
		if err := json.NewDecoder(r.Body).Decode(&job); err != nil {
			http.Error(w, "malformed job", http.StatusBadRequest)
			return
		}
		to.Push(job)
	})
	return mux
}

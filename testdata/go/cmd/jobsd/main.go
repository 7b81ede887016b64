package main

import (
	"log"
	"net/http"

	"example.com/jobs/api"
	"example.com/jobs/queue"
	"example.com/jobs/worker"
)

func main() {
	pending := &queue.Queue{}
	go worker.Run(pending, func(job queue.Job) error {
		log.Print(job.Payload)
		return nil
	})
	log.Fatal(http.ListenAndServe("localhost:8080", api.Handler(pending)))
}

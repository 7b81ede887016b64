package api

import (
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/jobs/queue"
)

type Queue struct{ pushed int }

func (q *Queue) Push(queue.Job) { q.pushed++ }

func TestHandler(t *testing.T) {
	var q Queue
	Handler(&q).ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("POST", "/jobs", strings.NewReader("{}")))
	if q.pushed != 1 {
		t.Fatal("nothing was pushed")
	}
}

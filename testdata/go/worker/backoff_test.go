package worker

import (
	"testing"
	"time"
)

func TestBackoffDoubles(t *testing.T) {
	if got := backoff(2); got != 4*time.Second {
		t.Errorf("backoff(2) = %v", got)
	}
}

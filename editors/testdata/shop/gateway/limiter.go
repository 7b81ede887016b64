package gateway

// Throttle admits a fixed number of requests.
func Throttle(seen int) bool { return seen < 100 }

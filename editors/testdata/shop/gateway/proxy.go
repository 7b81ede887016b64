package gateway

// Forward passes requests on to PayoutService, if [Throttle] agrees.
func Forward(seen int) (string, bool) { return "🧭🧭🧭🧭🧭🧭", Throttle(seen) }

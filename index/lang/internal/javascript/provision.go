package javascript

import (
	"strings"

	"sextant/index/lang/internal/provision"
)

var provided = provision.Rules{
	Dynamic:              true,
	InheritsConstructors: true,
	Universal:            "constructor toString toLocaleString valueOf hasOwnProperty prototype",
	Conforms:             "implements",
	Standard: func(module string) bool {
		top, _, _ := strings.Cut(module, "/")
		return nodeModules.Has(top)
	},
	Overrides:   "override declare",
	Super:       "super",
	Hooks:       "Proxy",
	Generators:  "Object.assign defineProperty defineProperties setPrototypeOf",
	MainExports: "default exports",
	Casts:       "as",
	Rescues:     "@ts-expect-error @ts-ignore MODULE_NOT_FOUND toBeUndefined",
	Globals: `AbortController AbortSignal AggregateError Awaited BigInt Blob CustomEvent DOMException EventTarget File FormData
		Headers Iterator NoInfer NonNullable Parameters ReadableStream TextDecoder TextEncoder URLSearchParams WeakRef
		WebSocket WritableStream atob btoa crypto performance queueMicrotask requestAnimationFrame requestIdleCallback
		setImmediate structuredClone Animation Attr Audio Cache Comment Document History Image Location Notification Option
		Range Selection Storage Text Window Worker ArrayLike AsyncGenerator AsyncIterable AsyncIterator Exclude Extract
		Generator InstanceType Iterable IterableIterator IteratorResult PromiseLike PropertyKey`,
	Private: "private",
}

const nodeModules provision.Words = `assert buffer child_process cluster console constants crypto dns events fs http http2
	https module net os path process punycode querystring readline stream timers tls tty url util vm zlib`

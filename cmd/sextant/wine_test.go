//go:build windows && wine

package main

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call with which os.RemoveAll deletes, so no test could clean up
// after itself. This switch of Go's own makes it use the older call.
//
//go:linkname deleteTheOldWay internal/syscall/windows.TestDeleteatFallback
var deleteTheOldWay bool

func init() { deleteTheOldWay = true }

//go:build !windows

package main

import "os"

// enableEscapes has nothing to do: these terminals always obey escapes.
func enableEscapes(*os.File) bool { return true }

package watch

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

const canWatch = true

// isRemote reports whether a folder is on a network drive, whose server may send no events.
func isRemote(dir string) bool {
	volume, err := windows.UTF16PtrFromString(filepath.VolumeName(dir) + `\`)
	return err == nil && windows.GetDriveType(volume) == windows.DRIVE_REMOTE
}

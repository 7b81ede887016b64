package watch

import "golang.org/x/sys/unix"

const canWatch = true

// isRemote reports whether another machine may change a folder, which gives no event here.
func isRemote(dir string) bool {
	const vboxsfMagic = 0x786f4256
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) != nil {
		return false
	}
	switch uint32(fs.Type) {
	case unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.CEPH_SUPER_MAGIC,
		unix.AFS_SUPER_MAGIC, unix.V9FS_MAGIC, unix.FUSE_SUPER_MAGIC, vboxsfMagic:
		return true
	}
	return false
}

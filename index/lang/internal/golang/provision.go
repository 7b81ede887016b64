package golang

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	EmptyBases: "any comparable bool byte rune string int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64",
}

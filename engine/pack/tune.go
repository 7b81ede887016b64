package pack

var (
	tWidth, tFile, tGap, tChunk, tSize, tFirst, tTop, tFloor, tOutlineTop, tBase = 3.0, 12.0, 0.35, 1.0, 0.2, 1.0, 0.3, 0.0, 10.0, 0.02
	tSeeds, tPool, tOutline                                                      = 3, 3, 3
)

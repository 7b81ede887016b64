#include "frame.h"

/* Decodes one temperature, in hundredths of a degree. */
int frame_read(struct ring *r, int *celsius)
{
	uint8_t frame[3];
	if (RING_USED(r) < sizeof frame)
		return -1;
	for (size_t i = 0; i < sizeof frame; i++)
		frame[i] = ring_pop(r);
	if (crc8(frame, 2) != frame[2])
		return -1;
	*celsius = frame[0] << 8 | frame[1];
	return 0;
}

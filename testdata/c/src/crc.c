#include "frame.h"

/* The checksum of a frame, with the polynomial 0x31. */
uint8_t crc8(const uint8_t *data, size_t length)
{
	uint8_t crc = 0xff;
	while (length--) {
		crc ^= *data++;
		for (int bit = 0; bit < 8; bit++)
			crc = crc & 0x80 ? crc << 1 ^ 0x31 : crc << 1;
	}
	return crc;
}

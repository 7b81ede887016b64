#ifndef FRAME_H
#define FRAME_H

#include "ring.h"

uint8_t crc8(const uint8_t *data, size_t length);
int frame_read(struct ring *r, int *celsius);

#endif

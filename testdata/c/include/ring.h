#ifndef RING_H
#define RING_H

#include <stddef.h>
#include <stdint.h>

#define RING_SIZE 256
#define RING_USED(r) ((r)->head - (r)->tail)

struct ring {
	uint8_t bytes[RING_SIZE];
	size_t head, tail;
};

void ring_push(struct ring *r, uint8_t byte);
uint8_t ring_pop(struct ring *r);

#endif

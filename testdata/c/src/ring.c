#include "ring.h"

/* A full ring buffer overwrites its oldest byte. */
void ring_push(struct ring *r, uint8_t byte)
{
	r->bytes[r->head++ % RING_SIZE] = byte;
}

uint8_t ring_pop(struct ring *r)
{
	return r->bytes[r->tail++ % RING_SIZE];
}

#include <assert.h>

#include "frame.h"

int main(void)
{
	assert(crc8((const uint8_t[]){0xbe, 0xef}, 2) == 0x92);
	return 0;
}

#include <stdio.h>

#include "frame.h"

int main(void)
{
	struct ring input = {0};
	for (int c, reading; (c = getchar()) != EOF;) {
		ring_push(&input, c);
		if (frame_read(&input, &reading) == 0)
			printf("%d\n", reading);
	}
	return 0;
}

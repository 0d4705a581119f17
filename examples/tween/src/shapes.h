/* The shapes, in turn, with their names on the top line. */
#pragma once

#include <sms/sms.h>

void shapes_start(void);

/* Starts the morph to the next. */
void shapes_next(void);

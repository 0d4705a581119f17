/* The background. Its pixels never change: colours slide through its palette. */
#pragma once

void plasma_start(void);
void plasma_step(void);

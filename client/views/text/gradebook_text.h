#pragma once

#include <jansson.h>

/* Prints what gradebook_fill() reports. */
void gradebook_text_print_filling(const json_t *filling, const char *path);
